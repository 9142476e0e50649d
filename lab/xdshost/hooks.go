package xdshost

import (
	"context"

	core "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	"github.com/envoyproxy/go-control-plane/pkg/resource/v3"
)

// Resources is the content of a snapshot, as cache.NewSnapshot takes it.
type Resources = map[resource.Type][]types.Resource

// Hooks are the decisions that an exercise makes. Each one is optional. Calls of
// Version, Publish, Move, Authorize, OnReply and OnSend never overlap, so they
// need no lock, and must not wait for one another.
type Hooks struct {
	// Version names a snapshot that is published without --version. The default
	// counts: v1, v2, and so on, past any such version that has been given.
	Version func(Resources) (string, error)
	// Publish puts resources in the cache under key. resources is as it was read,
	// duplicates included. The default is NewSnapshot and then SetSnapshot.
	Publish func(ctx context.Context, snapshots cache.SnapshotCache, key, version string, resources Resources) error
	// Move changes one cluster's endpoints in what is published under key. The
	// default publishes a copy.
	Move func(ctx context.Context, snapshots cache.SnapshotCache, key string, move Move) error
	// NodeHash gives the key of a node's snapshot. The default is cache.IDHash.
	// For it and for Authorize, the node is nil if the client claims nothing.
	NodeHash cache.NodeHash
	// Authorize sees every request before the cache does, and an error ends the
	// stream. identity is the URI in the client's verified certificate, or "" if
	// it showed none. node is whatever the client says. The default allows all.
	Authorize func(identity string, node *core.Node) error
	// OnReply sees every ACK and NACK, before the cache is asked for the next
	// watch. An error goes on the timeline.
	OnReply func(ctx context.Context, snapshots cache.SnapshotCache, reply Reply) error
	// OnSend sees every response just before it is sent. An error goes on the timeline.
	OnSend func(ctx context.Context, snapshots cache.SnapshotCache, response Response) error
	// ResendEndpoints sends a state-of-the-world client its endpoints again after
	// changed Clusters, whatever their version, so that none is left warming.
	ResendEndpoints bool
	// Mux returns the cache that the server asks. endpoints is a LinearCache of
	// ClusterLoadAssignments. The default is snapshots alone.
	Mux func(snapshots, endpoints cache.Cache) cache.Cache
}

// Move says that every endpoint of a cluster now listens on another port.
type Move struct {
	// Cluster is the name of the ClusterLoadAssignment.
	Cluster string
	Port    uint32
	// Version is a new version, for the snapshot that results.
	Version string
}

// Reply is a client's ACK or NACK, matched by its nonce to the response that it answers.
type Reply struct {
	// Key is what NodeHash makes of the client's node.
	Key     string
	TypeURL resource.Type
	// Version is that of the response. A NACK's own version_info is not: it is
	// the last version that the client accepted.
	Version string
	// Names lists, sorted, the resources that the client has if it accepts the response.
	Names []string
	// Rejected is true of a NACK, and Reason is its error_detail.
	Rejected bool
	Reason   string
}
