package envoy

import (
	"strings"
	"testing"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

func TestToLoopback(t *testing.T) {
	const (
		listener = `listener.v3.Listener", "address": @`
		hosts    = `"load_assignment": {"endpoints": [{"lb_endpoints": [{"endpoint": {"address": @}}]}]}`
		static   = `cluster.v3.Cluster", ` + hosts
		byDNS    = `cluster.v3.Cluster", "type": "STRICT_DNS", ` + hosts
	)
	response := func(resource, address string) proto.Message {
		host, port, _ := strings.Cut(address, " ")
		socket := `{"socket_address": {"address": "` + host + `", "port_value": ` + port + `}}`
		r := &discovery.DiscoveryResponse{}
		if err := protojson.Unmarshal([]byte(`{"resources": [{"@type": "type.googleapis.com/envoy.config.`+strings.Replace(resource, "@", socket, 1)+`}]}`), r); err != nil {
			t.Fatal(err)
		}
		return r
	}
	for _, test := range []struct{ resource, given, want string }{
		{listener, "0.0.0.0 80", "127.0.0.1 80"},
		{listener, ":: 80", "127.0.0.1 80"},
		{listener, "::1 80", "::1 80"},
		{`listener.v3.Listener", "additional_addresses": [{"address": @}]`, "192.0.2.1 80", "127.0.0.1 80"},
		{static, "192.0.2.1 80", "127.0.0.1 0"},
		{static, "0.0.0.0 80", "127.0.0.1 0"},
		{static, "127.0.0.2 80", "127.0.0.2 80"},
		{static, "shop.example 80", "shop.example 80"}, // for Envoy to refuse
		{byDNS, "shop.example 80", "127.0.0.1 0"},
		{byDNS, "localhost 80", "127.0.0.1 80"},
	} {
		given := response(test.resource, test.given)
		got, replaced := ToLoopback(given)
		if !proto.Equal(got, response(test.resource, test.want)) || (len(replaced) == 0) != (test.given == test.want) || !proto.Equal(given, response(test.resource, test.given)) {
			t.Errorf("%s in %s: got %v, with %v replaced", test.given, test.resource, got, replaced)
		}
	}
}
