package state

// TypeOrder lists the short names of the xDS types in the order that a request
// follows them.
var TypeOrder = []string{"LDS", "SRDS", "RDS", "VHDS", "CDS", "EDS", "SDS", "RTDS", "ECDS", "RLS"}

// XDS is the control plane, its clients and their backends.
type XDS struct {
	// Snapshots is what the SnapshotCache holds, by key.
	Snapshots map[string]Snapshot `json:"snapshots"`
	// Publishes lists the latest publish commands, oldest first.
	Publishes []Publish `json:"publishes"`
	// Watches lists the requests that are parked in the cache.
	Watches []Watch `json:"watches"`
	// Streams lists the open xDS streams, oldest first.
	Streams []Stream `json:"streams"`
	// Clients is each node's newest stream.
	Clients map[string]Stream `json:"clients"`
	// Backends is the address of each backend, by name.
	Backends map[string]string `json:"backends"`
	// Replies is who last answered each client: a backend's name, or "error".
	Replies map[string]string `json:"replies"`
	// Requests is each client's latest requests, oldest first.
	Requests map[string][]Request `json:"requests"`
}

// Snapshot is what the cache holds under one key.
type Snapshot struct {
	// Types is keyed by short name: LDS, RDS, CDS, EDS and so on.
	Types map[string]SnapshotType `json:"types"`
	// Consistent is whether the library's Consistent passes; Inconsistency is its error.
	Consistent    bool   `json:"consistent"`
	Inconsistency string `json:"inconsistency"`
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
	// Targets is where it leads: the names that it refers to, or its backends.
	Targets []string `json:"targets"`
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
	Seq     int64  `json:"seq"`
	Key     string `json:"key"`
	Version string `json:"version"`
	// Error is what NewSnapshot, SetSnapshot or the exercise returned.
	Error string `json:"error"`
	// Woken counts the parked watches that it answered.
	Woken int `json:"woken"`
	// Before and After are the key's snapshot on either side of it.
	Before map[string]SnapshotType `json:"before"`
	After  map[string]SnapshotType `json:"after"`
}

// Watch is a request that is parked in the cache until something changes.
type Watch struct {
	Stream  int64    `json:"stream"`
	Node    string   `json:"node"`
	Key     string   `json:"key"`
	Type    string   `json:"type"`
	Version string   `json:"version"`
	Names   []string `json:"names"`
}

// Stream is one client's connection, as the xDS gate sees it.
type Stream struct {
	ID int64 `json:"id"`
	// Name is that of a lab client, and otherwise the node's id.
	Name string `json:"name"`
	Node string `json:"node"`
	// Key is what the cache's NodeHash makes of the node.
	Key string `json:"key"`
	// Client is "grpc", "subscriber" or "external".
	Client string                  `json:"client"`
	Types  map[string]Subscription `json:"types"`
	// Stale is whether any of its types is.
	Stale bool `json:"stale"`
}

// Subscription is one type on one stream.
type Subscription struct {
	// Names is what the client asks for. Empty means everything.
	Names []string `json:"names"`
	// Sent and Acked are the last version sent, and the last one accepted.
	Sent  string `json:"sent"`
	Acked string `json:"acked"`
	// Error is the reason given in a NACK. An ACK clears it.
	Error string `json:"error"`
	// Stale is whether the client's content differs from the cache's, whatever
	// their versions say.
	Stale bool `json:"stale"`
	// Missing lists the names that the client asks for and the cache lacks.
	Missing []string `json:"missing"`
	// Holds is the first SampleSize resources that the client has accepted.
	Holds map[string]Resource `json:"holds"`
	// Parked is whether a watch is waiting in the cache.
	Parked bool `json:"parked"`
	// AskedWith is the version in the request that the last response answered.
	AskedWith string `json:"askedWith"`
	// SentSeq is the number of the last response's event.
	SentSeq   int64 `json:"sentSeq"`
	Responses int   `json:"responses"`
	Bytes     int   `json:"bytes"`
}

// ReplyError is the reply of a request that no backend answered.
const ReplyError = "error"

// Request is one RPC that a client made.
type Request struct {
	Path string `json:"path"`
	// Reply is the backend's name, or "error".
	Reply string `json:"reply"`
	Error string `json:"error"`
}
