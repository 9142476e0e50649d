package main

import (
	"context"
	"fmt"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/cplab/cplab/internal/xds/gate"
)

// fleet is streamCount clients that ACK whatever Clusters they are sent. Each has a
// connection of its own, as each Envoy has.
type fleet struct {
	connections []*grpc.ClientConn
	acks        chan error
}

func connectFleet(ctx context.Context, address string) (*fleet, error) {
	f := &fleet{acks: make(chan error, 2*streamCount)}
	for i := range streamCount {
		// A name of its own keeps the timeline from folding its events into another's.
		name := &structpb.Struct{Fields: map[string]*structpb.Value{gate.ClientField: structpb.NewStringValue(fmt.Sprint("envoy-", i))}}
		connection, err := grpc.NewClient("passthrough:///"+address, grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials()))
		if err != nil {
			return nil, err
		}
		f.connections = append(f.connections, connection)
		stream, err := discovery.NewAggregatedDiscoveryServiceClient(connection).StreamAggregatedResources(ctx)
		if err == nil {
			err = stream.Send(&discovery.DiscoveryRequest{Node: &core.Node{Id: fleetNode, Metadata: name}, TypeUrl: resource.ClusterType})
		}
		if err != nil {
			f.close()
			return nil, fmt.Errorf("open stream %d: %w", len(f.connections), err)
		}
		go f.acknowledge(stream)
	}
	return f, nil
}

func (f *fleet) acknowledge(stream discovery.AggregatedDiscoveryService_StreamAggregatedResourcesClient) {
	for {
		response, err := stream.Recv()
		if err == nil {
			err = stream.Send(&discovery.DiscoveryRequest{TypeUrl: resource.ClusterType, VersionInfo: response.GetVersionInfo(), ResponseNonce: response.GetNonce()})
		}
		if f.acks <- err; err != nil {
			return
		}
	}
}

// awaitAcks returns once every client has sent one more ACK.
func (f *fleet) awaitAcks() error {
	for range streamCount {
		if err := <-f.acks; err != nil {
			return err
		}
	}
	return nil
}

func (f *fleet) close() {
	for _, connection := range f.connections {
		_ = connection.Close()
	}
}
