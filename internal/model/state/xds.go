package state

// TypeOrder lists the short names of the xDS types in the order that a request
// follows them.
var TypeOrder = []string{"LDS", "SRDS", "RDS", "VHDS", "CDS", "EDS", "SDS", "RTDS", "ECDS", "RLS"}

// XDS is the control plane, its clients and their backends.
type XDS struct {
	// ControlPlane is how the cache and its server were made.
	ControlPlane ControlPlane `json:"controlPlane"`
	// Snapshots is what the SnapshotCache holds, by key.
	Snapshots map[string]Snapshot `json:"snapshots"`
	// Linear is what the LinearCache holds, by type, once it has been updated.
	Linear map[string]SnapshotType `json:"linear"`
	// Mutations lists the resources that were edited after SetSnapshot.
	Mutations []Mutation `json:"mutations"`
	// Publishes lists the latest publish, move and update commands, oldest first.
	Publishes []Publish `json:"publishes"`
	// Watches lists the requests that are parked in the cache.
	Watches []Watch `json:"watches"`
	// EndedWatches lists the latest watches to leave the cache, oldest first.
	EndedWatches []Watch `json:"endedWatches"`
	// WatchCounts is the SnapshotCache's own count of watches, for each of its status keys.
	WatchCounts map[string]int `json:"watchCounts"`
	// Streams lists the open xDS streams, oldest first.
	Streams []Stream `json:"streams"`
	// Clients is each node's newest stream.
	Clients map[string]Stream `json:"clients"`
	// Disconnected says, by client name, why a client has no stream.
	Disconnected map[string]Disconnection `json:"disconnected"`
	// Backends is the address of each backend, by name.
	Backends map[string]string `json:"backends"`
	// StoppedBackends lists those of them that no longer answer.
	StoppedBackends []string `json:"stoppedBackends"`
	// Envoys is what each real Envoy that the lab runs says of itself, by client name.
	Envoys map[string]Envoy `json:"envoys"`
	// Replies is who last answered each client: a backend's name, or "error".
	Replies map[string]string `json:"replies"`
	// Requests is each client's last ten requests, oldest first, of as many as RequestCounts says.
	Requests      map[string][]Request `json:"requests"`
	RequestCounts map[string]int       `json:"requestCounts"`
	// ReplyCounts counts each client's replies, by backend or "error", since the last publish for it.
	ReplyCounts map[string]map[string]int `json:"replyCounts"`
}

// ControlPlane is the options of xds restart.
type ControlPlane struct {
	ADS     bool `json:"ads"`
	Ordered bool `json:"ordered"`
	// Hash and Cache are "code" where the code under study supplies them. They are "unknown"
	// where the lab sees only the wire; it then knows no snapshot, key, watch or staleness.
	Hash  string `json:"hash"`
	Cache string `json:"cache"`
	// Upstream is the address of a control plane outside the lab. Unreachable is whether the gate cannot connect to it.
	Upstream    string `json:"upstream"`
	Unreachable bool   `json:"unreachable"`
}

// Unknown stands for a fact that only a dump could give, where there is none.
const Unknown = "unknown"

// WireOnly reports whether nothing is known of the control plane but its messages.
func (c ControlPlane) WireOnly() bool { return c.Cache == Unknown }

// Mutation is a resource that was edited after it was published at Version.
type Mutation struct {
	Key     string `json:"key"`
	Type    string `json:"type"`
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Snapshot is what the cache holds under one key.
type Snapshot struct {
	// Types is keyed by short name: LDS, RDS, CDS, EDS and so on.
	Types map[string]SnapshotType `json:"types"`
	// Consistent is whether the library's Consistent passes; Inconsistency is its error.
	Consistent    bool   `json:"consistent"`
	Inconsistency string `json:"inconsistency"`
	// Orphans lists the routes and endpoints that nothing in it refers to, if Consistent fails.
	Orphans []ResourceName `json:"orphans"`
	// References lists the names by which these resources refer to others.
	References []Reference `json:"references"`
}

// SnapshotType is a snapshot's resources of one type.
type SnapshotType struct {
	Version string `json:"version"`
	// Count is the number of resources, of which Resources lists the first SampleSize.
	Count     int                 `json:"count"`
	Resources map[string]Resource `json:"resources"`
	// Digest stands for the content of all of them.
	Digest string `json:"digest"`
}

// Resource summarises one xDS resource.
type Resource struct {
	Digest string `json:"digest"`
	// DeltaDigest is the digest that a snapshot has cached for Delta streams, if
	// any. It differs from Digest once the resource has been edited in place.
	DeltaDigest string `json:"deltaDigest"`
	// Targets is where it leads: the names that it refers to, or its backends.
	Targets []string `json:"targets"`
	// Routes is the first SampleSize routes of a RouteConfiguration or an api_listener, in order.
	Routes []Route `json:"routes"`
	// Address is where a Listener listens, as HOST:PORT, and Policy is a Cluster's lb_policy.
	Address string `json:"address"`
	Policy  string `json:"policy"`
}

// Route is one route of a virtual host.
type Route struct {
	Domains []string `json:"domains"`
	// Match is its prefix, path or regular expression.
	Match string `json:"match"`
	// Fraction is whether it has a runtime_fraction, and so leaves some of those requests to later routes.
	Fraction bool `json:"fraction"`
	// Weights is the weight of each Cluster that it leads to. A lone Cluster has 1.
	Weights map[string]int `json:"weights"`
}

// Reference is one resource naming another.
type Reference struct {
	FromType string `json:"fromType"`
	From     string `json:"from"`
	Type     string `json:"type"`
	Name     string `json:"name"`
	// Present is whether the snapshot has the resource that is named.
	Present bool `json:"present"`
}

// Publish is one publish command.
type Publish struct {
	// Seq is the number of its event.
	Seq int64 `json:"seq"`
	// Cache is "snapshot" or "linear".
	Cache   string `json:"cache"`
	Key     string `json:"key"`
	Version string `json:"version"`
	// Error is what NewSnapshot, SetSnapshot or the exercise returned.
	Error string `json:"error"`
	// Woken counts the parked watches that it answered.
	Woken int `json:"woken"`
	// Findings is a sample of what lint finds in its files.
	Findings []Finding `json:"findings"`
	// Before and After are the key's snapshot on either side of it.
	Before map[string]SnapshotType `json:"before"`
	After  map[string]SnapshotType `json:"after"`
	// Changed counts the resources that it added, changed or removed.
	Changed int `json:"changed"`
	// Streams counts the streams that were open.
	Streams int `json:"streams"`
	// Sent is what went to each client, by name, until the lab settled.
	Sent map[string]Traffic `json:"sent"`
	// Stalled lists the clients that had something warming once the lab had settled, with no message held.
	Stalled []string `json:"stalled"`
	// Calls lists its calls of SetSnapshot.
	Calls []SetCall `json:"calls"`
}

// SetCall is one call of SetSnapshot.
type SetCall struct {
	Error string `json:"error"`
	// Cancellable is whether its context could ever end.
	Cancellable bool `json:"cancellable"`
	// Bounded is whether that context had a deadline, at most a minute away.
	Bounded bool `json:"bounded"`
}

// Traffic is an amount of responses.
type Traffic struct {
	Responses int `json:"responses"`
	Resources int `json:"resources"`
	Bytes     int `json:"bytes"`
}

// Watch is a request that is parked in the cache until something changes.
type Watch struct {
	// ID counts the requests that have reached the cache.
	ID      int64    `json:"id"`
	Stream  int64    `json:"stream"`
	Node    string   `json:"node"`
	Key     string   `json:"key"`
	Type    string   `json:"type"`
	Version string   `json:"version"`
	Names   []string `json:"names"`
	Delta   bool     `json:"delta"`
	// Status is "parked" or "leaked" in the cache. One that has ended was "answered",
	// "replaced", "cancelled", "discarded" by the ADS rule, or "orphaned" by ClearSnapshot.
	Status string `json:"status"`
}

// ReplyError is the reply of a request that no backend answered.
const ReplyError = "error"

// Request is one RPC that a client made.
type Request struct {
	// Seq is the number of its event.
	Seq  int64  `json:"seq"`
	Path string `json:"path"`
	// Old is whether something has been published for the client since.
	Old bool `json:"old"`
	// Reply is the backend's name, or "error".
	Reply string `json:"reply"`
	Error string `json:"error"`
}

// Source returns what the cache that answers a stream holds of one type.
func (x *XDS) Source(stream Stream, typ string) SnapshotType {
	if stream.Types[typ].Cache == "linear" {
		return x.Linear[typ]
	}
	return x.Snapshots[stream.Key].Types[typ]
}
