package main

import (
	"context"
	"log/slog"
	"sync"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
)

type sent struct {
	version  string
	answered bool
}

// A stream is touched only by its own goroutine.
type stream struct {
	group   string
	byNonce map[string]*sent
}

func callbacks(f *fleet, log *slog.Logger) server.Callbacks {
	var streams sync.Map
	of := func(id int64) *stream {
		s, _ := streams.LoadOrStore(id, &stream{byNonce: map[string]*sent{}})
		return s.(*stream)
	}
	return server.CallbackFuncs{
		StreamClosedFunc: func(id int64, _ *core.Node) { streams.Delete(id) },
		StreamResponseFunc: func(_ context.Context, id int64, _ *discovery.DiscoveryRequest, res *discovery.DiscoveryResponse) {
			s := of(id)
			s.byNonce[res.Nonce] = &sent{version: res.VersionInfo}
			if res.TypeUrl == resource.ClusterType {
				f.reissue(s.group)
			}
		},
		StreamRequestFunc: func(id int64, req *discovery.DiscoveryRequest) error {
			s := of(id)
			s.group = byCluster{}.ID(req.Node)
			f.greet(s.group)
			res := s.byNonce[req.ResponseNonce]
			if res == nil {
				return nil
			}
			if req.ErrorDetail != nil {
				req.VersionInfo = res.version
			}
			if res.answered {
				return nil
			}
			res.answered = true
			log := log.With("version", res.version, "type", req.TypeUrl, "node", req.Node.GetId())
			if req.ErrorDetail == nil {
				log.Info("ACK")
				return nil
			}
			log.Warn("NACK", "reason", req.ErrorDetail.Message)
			f.reject(s.group, req.TypeUrl, res.version)
			return nil
		},
	}
}
