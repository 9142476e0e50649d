package wire

// The methods of xdshost.
const (
	XDSStart   Method[XDSOptions, string]     = "xds.start" // returns the server's address
	XDSPublish Method[Publish, PublishResult] = "xds.publish"
	XDSClear   Method[string, None]           = "xds.clear"
	XDSDump    Method[None, ControlPlaneDump] = "xds.dump"
)

// StreamHeader is the gRPC metadata key under which the gate numbers a stream.
const StreamHeader = "cplab-stream"

// XDSOptions configures the cache and its server.
type XDSOptions struct {
	ADS bool
	// Hash is one of the Hash constants, or "" for the exercise's own.
	Hash string
}

// The NodeHashes that the lab has. HashMetadata is followed by a field's name.
const (
	HashID       = "id"
	HashCluster  = "cluster"
	HashConstant = "constant"
	HashMetadata = "metadata."
)

// Publish asks for a snapshot. Without a Version, the exercise chooses one.
type Publish struct {
	Key       string
	Version   *string
	Resources []Resource
}

// PublishResult is what came of a Publish.
type PublishResult struct {
	Version string
	Error   string // what NewSnapshot, SetSnapshot or the exercise returned
	Woken   int    // parked watches that were answered
}

// Resource is one xDS resource, marshalled as the server would send it.
type Resource struct {
	TypeURL string
	Name    string
	Value   []byte
}

// ControlPlaneDump is the insides of the cache and its server.
type ControlPlaneDump struct {
	Snapshots []Snapshot
	Watches   []Watch
	Streams   map[int64]StreamProgress // by the gate's number
}

// Snapshot is what the cache holds under one key.
type Snapshot struct {
	Key          string
	Versions     map[string]string // by type URL
	Resources    []Resource
	Inconsistent string // the error from Consistent
}

// Watch is a request that the cache has not answered.
type Watch struct {
	Stream  int64
	Node    string
	Key     string
	TypeURL string
	Version string
	Names   []string
}

// StreamProgress lets the gate tell whether anything is still on its way.
type StreamProgress struct {
	Key       string
	Requests  int  // received by the server
	Responses int  // sent by the server
	Busy      bool // a request is being handled, or a response has yet to be sent
}
