package main

import (
	"context"
	"log/slog"
	"strings"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
)

// streams follows what each client has been sent, which the cache does not.
type streams struct {
	publisher *publisher

	mu   sync.Mutex
	open map[int64]*stream
}

// stream needs no lock, since all the callbacks of one stream run on one goroutine.
type stream struct {
	// owedEndpoints is whether Clusters have gone out since the last endpoints.
	owedEndpoints bool
	// unanswered is the version of each response that has had no reply, by nonce.
	unanswered map[string]string
}

func newCallbacks(publisher *publisher) server.Callbacks {
	all := &streams{publisher: publisher, open: map[int64]*stream{}}
	return server.CallbackFuncs{StreamRequestFunc: all.onRequest, StreamResponseFunc: all.onResponse, StreamClosedFunc: all.onClosed}
}

func (all *streams) get(id int64) *stream {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.open[id] == nil {
		all.open[id] = &stream{unanswered: map[string]string{}}
	}
	return all.open[id]
}

func (all *streams) onClosed(id int64, _ *core.Node) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.open, id)
}

func (all *streams) onResponse(_ context.Context, id int64, _ *discovery.DiscoveryRequest, response *discovery.DiscoveryResponse) {
	s := all.get(id)
	s.unanswered[response.GetNonce()] = response.GetVersionInfo()
	switch response.GetTypeUrl() {
	case resource.ClusterType:
		s.owedEndpoints = true
	case resource.EndpointType:
		s.owedEndpoints = false
	}
}

// onRequest runs before the cache sees the request, and answers it if its version is not the snapshot's.
func (all *streams) onRequest(id int64, request *discovery.DiscoveryRequest) error {
	s := all.get(id)
	all.publisher.welcome(byGroup{}.ID(request.GetNode()))
	// Later requests repeat a nonce. Only the first is a reply.
	if version, isReply := s.unanswered[request.GetResponseNonce()]; isReply {
		delete(s.unanswered, request.GetResponseNonce())
		onReply(request, version)
	}
	// Envoy uses a changed Cluster only once endpoints have followed it, and asks for them with
	// the version that it has. Without that version it is answered, and nobody else is.
	if s.owedEndpoints && request.GetTypeUrl() == resource.EndpointType {
		request.VersionInfo = ""
	}
	return nil
}

// onReply gets the version of the response. That in a NACK is the one before.
func onReply(request *discovery.DiscoveryRequest, version string) {
	typeURL := request.GetTypeUrl()
	logger := slog.With("node", request.GetNode().GetId(), "type", typeURL[strings.LastIndex(typeURL, ".")+1:], "version", version)
	if request.GetErrorDetail() == nil {
		logger.Info("ACK")
		return
	}
	logger.Warn("NACK", "reason", request.GetErrorDetail().GetMessage())
}
