// Another design: notifications, digests as versions, new endpoint versions after Clusters, and JSON logs.
package main

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpoint "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listener "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	route "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/sotw/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"github.com/fsnotify/fsnotify"
	"go.yaml.in/yaml/v3"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
)

type service struct {
	Name, Policy, Listen, Group string
	Endpoints                   []string
}

type release map[string][]types.Resource

type group struct {
	said    string
	history []release
	names   map[string]bool
	salt    string
	bump    int
}

type sent struct {
	stream int64
	nonce  string
}

var (
	snapshots = cache.NewSnapshotCache(false, hash{}, nil)
	logger    = slog.New(slog.NewJSONHandler(os.Stdout, nil))
	mu        sync.Mutex
	groups    = map[string]*group{}
	pending   = map[sent]string{}
	urls      = []string{resource.ClusterType, resource.EndpointType, resource.ListenerType, resource.RouteType}
)

type hash struct{}

func (hash) ID(n *core.Node) string { return cmp.Or(n.GetCluster(), "default") }

func must(err error) {
	if err != nil {
		logger.Error(err.Error())
		os.Exit(1)
	}
}

func main() {
	at := flag.String("listen", os.Getenv("CPLAB_LISTEN"), "")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	watcher, err := fsnotify.NewWatcher()
	must(err)
	must(watcher.Add("."))
	must(load())
	go func() {
		for event := range watcher.Events {
			if filepath.Base(event.Name) == "services.yaml" {
				if err := load(); err != nil {
					logger.Warn("File REFUSED: " + err.Error())
				}
			}
		}
	}()
	socket, err := net.Listen("tcp", *at)
	must(err)
	g := grpc.NewServer()
	callbacks := server.CallbackFuncs{StreamRequestFunc: onRequest, StreamResponseFunc: onResponse}
	discovery.RegisterAggregatedDiscoveryServiceServer(g, server.NewServer(ctx, snapshots, callbacks, sotw.WithOrderedADS()))
	go g.Serve(socket)
	<-ctx.Done()
	g.GracefulStop()
}

func load() error {
	data, err := os.ReadFile("services.yaml")
	if err != nil {
		return err
	}
	var file struct{ Services *[]service }
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&file); err != nil || file.Services == nil {
		return cmp.Or(err, errors.New("no services"))
	}
	slices.SortFunc(*file.Services, func(a, b service) int { return strings.Compare(a.Name, b.Name) })
	next, taken := map[string]release{}, map[string]bool{}
	for _, s := range *file.Services {
		key := cmp.Or(s.Group, "default")
		if s.Name == "" || strings.Contains(s.Name, "/") || taken[key+"/"+s.Name] {
			return fmt.Errorf("bad name %q", s.Name)
		}
		if taken[key+"/"+s.Name] = true; next[key] == nil {
			next[key] = release{}
		}
		if err := next[key].add(s); err != nil {
			return err
		}
	}
	mu.Lock()
	defer mu.Unlock()
	for _, key := range slices.Concat(slices.Collect(maps.Keys(next)), slices.Collect(maps.Keys(groups))) {
		offer(key, next[key])
	}
	return nil
}

func (r release) add(s service) (err error) {
	put := func(url string, m types.Resource, format string, args ...any) {
		err = cmp.Or(err, protojson.Unmarshal(fmt.Appendf(nil, format, args...), m))
		r[url] = append(r[url], m)
	}
	address := func(text string, anyPort bool) string {
		a, bad := netip.ParseAddrPort(text)
		if bad != nil || a.Port() == 0 && !anyPort {
			err = fmt.Errorf("bad address %q", text)
		}
		return fmt.Sprintf(`{"socketAddress": {"address": %q, "portValue": %d}}`, a.Addr(), a.Port())
	}
	const extensions = "type.googleapis.com/envoy.extensions.filters."
	manager := fmt.Sprintf(`{"@type": "%[2]snetwork.http_connection_manager.v3.HttpConnectionManager", "statPrefix": "in",
		"rds": {"routeConfigName": %[1]q, "configSource": {"ads": {}}},
		"httpFilters": [{"name": "last", "typedConfig": {"@type": "%[2]shttp.router.v3.Router"}}]}`, s.Name, extensions)
	put(resource.ListenerType, &listener.Listener{}, `{"name": %q, "apiListener": {"apiListener": %s}}`, s.Name, manager)
	if s.Listen != "" {
		put(resource.ListenerType, &listener.Listener{}, `{"name": "%s/envoy", "address": %s, "filterChains": [{"filters": [{"name": "m", "typedConfig": %s}]}]}`,
			s.Name, address(s.Listen, true), manager)
	}
	put(resource.RouteType, &route.RouteConfiguration{},
		`{"name": %[1]q, "virtualHosts": [{"name": "all", "domains": ["*"], "routes": [{"match": {"prefix": "/"}, "route": {"cluster": %[1]q}}]}]}`, s.Name)
	put(resource.ClusterType, &cluster.Cluster{},
		`{"name": %[1]q, "type": "EDS", "lbPolicy": %[2]q, "edsClusterConfig": {"serviceName": %[1]q, "edsConfig": {"ads": {}}}}`, s.Name, cmp.Or(s.Policy, "ROUND_ROBIN"))
	var hosts []string
	for _, e := range s.Endpoints {
		hosts = append(hosts, `{"endpoint": {"address": `+address(e, false)+`}}`)
	}
	put(resource.EndpointType, &endpoint.ClusterLoadAssignment{},
		`{"clusterName": %q, "endpoints": [{"locality": {"zone": "z"}, "loadBalancingWeight": 5, "lbEndpoints": [%s]}]}`, s.Name, strings.Join(hosts, ","))
	return err
}

func (r release) digest(urls ...string) string {
	sum := sha256.New()
	for _, url := range urls {
		for _, m := range r[url] {
			data, err := cache.MarshalResource(m)
			must(err)
			sum.Write(data)
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:5])
}

func offer(key string, r release) {
	if groups[key] == nil {
		groups[key] = &group{names: map[string]bool{}}
	}
	if g := groups[key]; g.said != r.digest(urls...) {
		g.said, g.history = r.digest(urls...), append(g.history, r)
		set(key)
	}
}

func set(key string) {
	g := groups[key]
	r, snapshot := g.history[len(g.history)-1], &cache.Snapshot{}
	for _, url := range urls {
		version, items := r.digest(url)+g.salt, r[url]
		if url == resource.EndpointType {
			var empty []types.Resource
			for _, m := range items {
				g.names[cache.GetResourceName(m)] = true
			}
			for name := range g.names {
				empty = append(empty, &endpoint.ClusterLoadAssignment{ClusterName: name})
			}
			// Of two with one name, the last is kept.
			version, items = fmt.Sprint(version, "+", g.bump), append(empty, items...)
		}
		snapshot.Resources[cache.GetResponseType(url)] = cache.NewResources(version, items)
	}
	must(snapshots.SetSnapshot(context.Background(), key, snapshot))
}

func onResponse(_ context.Context, id int64, request *discovery.DiscoveryRequest, response *discovery.DiscoveryResponse) {
	mu.Lock()
	defer mu.Unlock()
	pending[sent{id, response.Nonce}] = response.VersionInfo
	if key := (hash{}).ID(request.Node); response.TypeUrl == resource.ClusterType {
		groups[key].bump++
		set(key)
	}
}

func onRequest(id int64, request *discovery.DiscoveryRequest) error {
	mu.Lock()
	defer mu.Unlock()
	key := hash{}.ID(request.Node)
	if groups[key] == nil {
		offer(key, nil)
	}
	version, reply := pending[sent{id, request.ResponseNonce}]
	delete(pending, sent{id, request.ResponseNonce})
	if !reply {
		return nil
	}
	if request.ErrorDetail == nil {
		logger.Info("ACK", "version", version, "type", request.TypeUrl, "node", request.Node.Id)
		return nil
	}
	logger.Info("NACK", "reason", request.ErrorDetail.Message, "version", version, "type", request.TypeUrl, "node", request.Node.Id)
	request.VersionInfo = version
	held, err := snapshots.GetSnapshot(key)
	if err != nil || held.GetVersion(request.TypeUrl) != version {
		return err
	}
	g := groups[key]
	good := g.history
	for len(good) > 0 && good[len(good)-1].digest(request.TypeUrl) == g.history[len(g.history)-1].digest(request.TypeUrl) {
		good = good[:len(good)-1]
	}
	if len(good) == 0 {
		return nil
	}
	g.history, g.salt = good, "."+rand.Text()[:4]
	set(key)
	return nil
}
