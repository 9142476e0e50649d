package course_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/control"
	"github.com/cplab/cplab/internal/ui/view"
)

// largestState is far above that of any lab here, and below the size of the messages.
const largestState = 512 << 10

// carriesOn fails unless the lab still works, with its first child, and can be drawn.
func (l freeLab) carriesOn() {
	l.t.Helper()
	if err := l.play(1); err != nil {
		l.t.Fatal(err)
	}
	current := must(l.State(l.t.Context(), 0))(l.t)
	if current.Code.Crash != "" {
		l.t.Error(current.Code.Crash)
	}
	if size := len(must(current.JSON())(l.t)); size > largestState {
		l.t.Errorf("the state has grown to %d KB", size>>10)
	}
	for _, name := range view.For(current) {
		view.Draw(name, current, bodyWidth)
	}
}

// hangsUpOnNoise fails unless the server at address ends a connection that is not in its protocol.
func hangsUpOnNoise(t *testing.T, address string) {
	t.Helper()
	conn := must(net.Dial("tcp", address))(t)
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(engine.Patience))
	must(conn.Write(bytes.Repeat([]byte("noise\x00\xff"), 20)))(t)
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("%s kept a connection that sent it noise", address)
	}
}

func TestBadMessagesToTheXDSGate(t *testing.T) {
	t.Parallel()
	const (
		sotw  = discovery.AggregatedDiscoveryService_StreamAggregatedResources_FullMethodName
		delta = discovery.AggregatedDiscoveryService_DeltaAggregatedResources_FullMethodName
	)
	l := startFreeLab(t, "xds")
	address := must(l.Env(t.Context()))(t).XDS
	channel := must(grpc.NewClient("passthrough:///"+address, grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials())))(t)
	defer channel.Close()
	open := func(ctx context.Context, method string, messages ...proto.Message) grpc.ClientStream {
		stream := must(channel.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true, ClientStreams: true}, method))(t)
		for _, message := range messages {
			_ = stream.SendMsg(message) // RecvMsg says why
		}
		return stream
	}

	node := &core.Node{Id: "outsider"}
	asks := func(typeURL string, names ...string) proto.Message {
		return &discovery.DiscoveryRequest{Node: node, TypeUrl: typeURL, ResourceNames: names}
	}
	good, huge := asks(resource.ClusterType), asks(resource.EndpointType, strings.Repeat("x", 5<<20))
	malformed, long := wrapperspb.Bytes([]byte{0xff, 0xff}), strings.Repeat("x", 1<<20)
	for _, test := range []struct {
		name, method string
		messages     []proto.Message
		code         codes.Code
		says         string
	}{
		{"malformed", sotw, []proto.Message{malformed}, codes.Internal, "unmarshal"},
		{"malformed, by Delta", delta, []proto.Message{malformed}, codes.Internal, "unmarshal"},
		{"malformed, later", sotw, []proto.Message{good, malformed}, codes.Internal, "unmarshal"},
		{"oversized", sotw, []proto.Message{huge}, codes.ResourceExhausted, "larger than max"},
		{"oversized, later", sotw, []proto.Message{good, huge}, codes.ResourceExhausted, "larger than max"},
		{"empty", sotw, []proto.Message{&discovery.DiscoveryRequest{}}, codes.InvalidArgument, "type URL is required"},
		{"empty, by Delta", delta, []proto.Message{&discovery.DeltaDiscoveryRequest{}}, codes.InvalidArgument, "type URL is required"},
		{"a short name for a type", sotw, []proto.Message{good, asks("CDS")}, codes.InvalidArgument, resource.ClusterType},
		{"a huge node id", sotw, []proto.Message{&discovery.DiscoveryRequest{Node: &core.Node{Id: long}, TypeUrl: resource.ClusterType}}, codes.InvalidArgument, "node id"},
		{"a huge name", sotw, []proto.Message{asks(resource.EndpointType, long)}, codes.InvalidArgument, "resource name"},
		{"another service", "/orders.Orders/Get", []proto.Message{good}, codes.Unimplemented, "xDS streams"},
	} {
		ctx, cancel := context.WithTimeout(t.Context(), engine.Patience)
		err := open(ctx, test.method, test.messages...).RecvMsg(&discovery.DiscoveryResponse{})
		if cancel(); status.Code(err) != test.code || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%s: got %.200v, want %s and %q", test.name, err, test.code, test.says)
		}
	}
	hangsUpOnNoise(t, address)

	// The protocol allows these, so they stay connected.
	open(t.Context(), sotw, asks("type.googleapis.com/envoy.api.v2.Cluster"), asks("nonsense"), good)
	open(t.Context(), sotw, &discovery.DiscoveryRequest{TypeUrl: resource.ClusterType, ResponseNonce: "never sent"})
	open(t.Context(), delta, &discovery.DeltaDiscoveryRequest{TypeUrl: "nonsense", InitialResourceVersions: map[string]string{"": ""}})
	ctx, cancel := context.WithTimeout(t.Context(), engine.Patience)
	defer cancel()
	for current := must(l.State(ctx, 0))(t); len(current.Streams) != 3; {
		current = must(l.State(ctx, current.Revision))(t)
	}
	l.carriesOn()
}

func TestBadMessagesToTheAPIGate(t *testing.T) {
	t.Parallel()
	const (
		instances = "/apis/lab.cplab.dev/v1alpha1/namespaces/default/gatewayinstances"
		pods      = "/api/v1/namespaces/default/pods"
		asJSON    = "application/json"
		instance  = `{"apiVersion": "lab.cplab.dev/v1alpha1", "kind": "GatewayInstance", `
	)
	l := startFreeLab(t, "crd")
	config := must(clientcmd.BuildConfigFromFlags("", must(l.Env(t.Context()))(t).Kubeconfig))(t)
	client := must(rest.HTTPClientFor(config))(t)
	// The webhook makes the gate read and rewrite each body.
	must(l.Do(t.Context(), control.Command{Args: strings.Fields("webhook set gi spec.replicas=2 --when 3")}))(t)

	long := strings.Repeat("x", 1<<20)
	for _, test := range []struct {
		name, method, path, contentType, body string
		want                                  int
	}{
		{"cut-off JSON", "POST", instances, asJSON, instance, 400},
		{"no body", "POST", instances, asJSON, "", 400},
		{"null", "POST", instances, asJSON, "null", 400},
		{"a list", "POST", pods, asJSON, "[1]", 400},
		{"wrong types", "POST", instances, asJSON, instance + `"metadata": 5, "spec": []}`, 400},
		{"a wrong Deployment", "POST", "/apis/apps/v1/namespaces/default/deployments", asJSON, `{"apiVersion": "apps/v1", "kind": "Deployment", "spec": 5}`, 400},
		{"endless nesting", "POST", instances, asJSON, instance + `"spec": ` + strings.Repeat("[", 1<<15), 400},
		{"bad YAML", "POST", pods, "application/yaml", "a: [\n\t", 400},
		{"bad protobuf", "POST", pods, "application/vnd.kubernetes.protobuf", "k8s\x00\xff\xff", 400},
		{"an unknown encoding", "POST", pods, "text/plain", "hello", 415},
		{"a bad merge patch", "PATCH", instances + "/demo", "application/merge-patch+json", "{", 400},
		{"a bad JSON patch", "PATCH", instances + "/demo", "application/json-patch+json", `{"op": 1}`, 400},
		{"bad options", "DELETE", instances + "/demo", asJSON, "{", 400},
		{"a bad watch", "GET", pods + "?watch=1&labelSelector=%3D%3D%3D", "", "", 400},
		{"a huge name", "POST", instances, asJSON, instance + `"metadata": {"name": "` + long + `"}, "spec": {"replicas": 1}}`, 422},
		{"a huge message", "POST", instances, asJSON, instance + `"metadata": {"name": "x"}, "spec": {"replicas": 1, "message": "` + long + `"}}`, 422},
		{"oversized", "POST", pods, asJSON, strings.Repeat(long, 4), 413},
	} {
		request := must(http.NewRequestWithContext(t.Context(), test.method, config.Host+test.path, strings.NewReader(test.body)))(t)
		request.Header.Set("Content-Type", test.contentType)
		response, err := client.Do(request)
		if err != nil {
			t.Fatalf("%s: %v", test.name, err)
		}
		body, _ := io.ReadAll(response.Body)
		if _ = response.Body.Close(); response.StatusCode != test.want || !bytes.Contains(body, []byte(`"Failure"`)) {
			t.Errorf("%s: got %d %.200s, want a Status of %d", test.name, response.StatusCode, body, test.want)
		}
	}
	hangsUpOnNoise(t, strings.TrimPrefix(config.Host, "https://"))
	l.carriesOn()
}

// Package control tests what is not a command at all.
func TestBadCommandsOnTheControlSocket(t *testing.T) {
	t.Parallel()
	l := startFreeLab(t, "xds")
	for _, args := range [][]string{{"\x00\xff"}, {"xds", "publish", "--"}, {"xds", "publish", "k", "."}, {"why", strings.Repeat("x", 900<<10)}, {"why", strings.Repeat("x", 8<<20)}} {
		if _, err := l.Do(t.Context(), control.Command{Args: args}); err == nil || fault.KindOf(err) != fault.Usage {
			t.Errorf("%.20q: got %.200v, want a usage error", args, err)
		}
	}
	l.carriesOn()
}
