package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"time"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"github.com/envoyproxy/go-control-plane/pkg/server/v3"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
)

const (
	bareFlag = "bare-server"
	allAcked = "acked"
)

// serveBare is a SnapshotCache and its server, with nothing watching them. It prints
// its address. For each number on stdin it publishes so many Clusters, and says when
// every stream has ACKed.
func serveBare() error {
	ctx := context.Background()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	acks := make(chan struct{}, streamCount)
	snapshots := cache.NewSnapshotCache(false, cache.IDHash{}, nil)
	rpc := grpc.NewServer()
	discovery.RegisterAggregatedDiscoveryServiceServer(rpc, server.NewServer(ctx, snapshots, server.CallbackFuncs{
		StreamRequestFunc: func(_ int64, request *discovery.DiscoveryRequest) error {
			if request.GetResponseNonce() != "" {
				acks <- struct{}{}
			}
			return nil
		},
	}))
	go func() { _ = rpc.Serve(listener) }()
	fmt.Println(listener.Addr())

	for version := 1; ; version++ {
		var count int
		if _, err := fmt.Scan(&count); err != nil {
			return err
		}
		snapshot, err := cache.NewSnapshot(strconv.Itoa(version), map[resource.Type][]types.Resource{resource.ClusterType: newClusters(count, version)})
		if err == nil {
			err = snapshots.SetSnapshot(ctx, fleetNode, snapshot)
		}
		if err != nil {
			return err
		}
		for range streamCount {
			<-acks
		}
		fmt.Println(allAcked)
	}
}

// newClusters returns Clusters that all differ from those of any other version.
func newClusters(count, version int) []types.Resource {
	var clusters []types.Resource
	for i := range count {
		clusters = append(clusters, &clusterv3.Cluster{
			Name: fmt.Sprintf("service-%03d", i), ConnectTimeout: durationpb.New(time.Duration(version) * time.Second),
			ClusterDiscoveryType: &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS},
			EdsClusterConfig: &clusterv3.Cluster_EdsClusterConfig{
				EdsConfig: &core.ConfigSource{ConfigSourceSpecifier: &core.ConfigSource_Ads{Ads: &core.AggregatedConfigSource{}}},
			},
		})
	}
	return clusters
}

// writeClusters saves newClusters as a file for xds publish.
func writeClusters(name string, count, version int) error {
	var entries []string
	for _, cluster := range newClusters(count, version) {
		packed, err := anypb.New(cluster)
		if err != nil {
			return err
		}
		entries = append(entries, protojson.Format(packed))
	}
	return os.WriteFile(name, fmt.Appendf(nil, `{"resources": [%s]}`, strings.Join(entries, ",")), 0o644)
}
