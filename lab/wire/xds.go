package wire

// The methods of xdshost.
const (
	XDSStart   Method[XDSOptions, string]           = "xds.start" // returns the server's address
	XDSPublish Method[Publish, PublishResult]       = "xds.publish"
	XDSMove    Method[MoveEndpoints, PublishResult] = "xds.move"
	XDSUpdate  Method[Update, PublishResult]        = "xds.update"
	XDSClear   Method[string, None]                 = "xds.clear" // takes a key
	XDSDump    Method[Known, ControlPlaneDump]      = "xds.dump"
)

// The gRPC metadata that the gate adds to a stream. It passes on none of the client's.
const (
	StreamHeader   = "cplab-stream"   // the gate's number for it
	IdentityHeader = "cplab-identity" // the URI in the client's verified certificate
)

// XDSOptions configures the cache and its server.
type XDSOptions struct {
	ADS     bool
	Ordered bool
	// Hash is one of the Hash constants, or "" for the exercise's own.
	Hash string
	// Cache is CacheSnapshot or CacheMux, or "" for the exercise's own.
	Cache string
	// LeakWatches leaves a closed stream's watches uncancelled.
	LeakWatches bool
}

// The NodeHashes that the lab has. HashMetadata is followed by a field's name.
const (
	HashID       = "id"
	HashCluster  = "cluster"
	HashConstant = "constant"
	HashMetadata = "metadata."
)

// The caches that the lab has.
const (
	CacheSnapshot = "snapshot"
	CacheLinear   = "linear"
	CacheMux      = "mux" // endpoints from the LinearCache, the rest from snapshots
)

// Publish asks for a snapshot. Without a Version, the exercise chooses one.
type Publish struct {
	Key     string
	Version *string
	// TypeVersions, by type URL, override Version, and bypass the exercise's Publish.
	TypeVersions map[string]string
	Resources    []Resource
	// CancelAfter, unless it is 0, cancels the context once so many watches are answered.
	CancelAfter int
	// EditPort, unless it is 0, is written into the published endpoints before any stream marshals them.
	EditPort uint32
}

// MoveEndpoints asks for one cluster's endpoints to be given another port.
type MoveEndpoints struct {
	Key     string
	Version *string
	Cluster string
	Port    uint32
	// InPlace edits the published message, and calls nothing.
	InPlace bool
}

// Update changes the LinearCache.
type Update struct {
	Resources []Resource
	Delete    []string
}

// PublishResult is what came of a Publish, a MoveEndpoints or an Update.
type PublishResult struct {
	Version string
	Error   string // what NewSnapshot, SetSnapshot or the exercise returned
	Woken   int    // parked watches that were answered
	Calls   []SetCall
}

// SetCall is one call of SetSnapshot.
type SetCall struct {
	Error       string
	Cancellable bool
	Bounded     bool
}

// Resource is one xDS resource, marshalled as the server would send it.
type Resource struct {
	TypeURL string
	Name    string
	Value   []byte
	// DeltaVersion is the digest that the snapshot has cached for Delta, if any.
	DeltaVersion string
}

// ControlPlaneDump is the insides of the cache and its server.
type ControlPlaneDump struct {
	Options      XDSOptions // with "code" for what the exercise supplies
	Snapshots    []Snapshot
	Linear       Snapshot
	Watches      []Watch        // in the cache
	EndedWatches []Watch        // the latest, oldest first
	WatchCounts  map[string]int // from GetStatusInfo, by key
	Mutations    []Mutation
	Streams      map[int64]StreamProgress // by the gate's number
}

// Snapshot is what the cache holds under one key.
type Snapshot struct {
	Key          string
	Versions     map[string]string // by type URL
	Resources    []Resource
	Inconsistent string // the error from Consistent
	// Digest stands for Resources, which a dump leaves out if they are Known.
	Digest string
}

// Known is the Digest of each snapshot that cplab has already, by key.
type Known map[string]string

// Mutation is a resource that was edited after it was published.
type Mutation struct {
	Key, TypeURL, Name, Version string
}

// Watch is a request that was handed to the cache.
type Watch struct {
	ID      int64
	Stream  int64
	Node    string
	Key     string
	TypeURL string
	Version string
	Names   []string
	Delta   bool
	Cache   string // CacheSnapshot or CacheLinear
	Status  string
}

// What has become of a watch.
const (
	WatchParked    = "parked"
	WatchAnswered  = "answered"
	WatchReplaced  = "replaced"  // by a newer request for its type
	WatchCancelled = "cancelled" // with its stream
	WatchLeaked    = "leaked"    // still in the cache, though its stream has closed
	WatchDiscarded = "discarded" // by the ADS superset rule
	WatchOrphaned  = "orphaned"  // by ClearSnapshot
)

// StreamProgress lets the gate tell whether anything is still on its way.
type StreamProgress struct {
	Key   string
	Types map[string]TypeProgress // by type URL
}

// TypeProgress is one type's share of a stream.
type TypeProgress struct {
	Requests  int  // received by the server
	Responses int  // sent by the server
	Busy      bool // a request is being handled, or a response has yet to be sent
	// Ignored is whether the server skipped the last request for its stale nonce.
	Ignored bool
	// Status and Cache are those of the latest watch.
	Status, Cache string
}
