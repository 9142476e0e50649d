package state

import "google.golang.org/protobuf/types/known/structpb"

// Object is one object in the API server.
type Object struct {
	Kind            string            `json:"kind"`
	Namespace       string            `json:"namespace"`
	Name            string            `json:"name"`
	UID             string            `json:"uid"`
	ResourceVersion string            `json:"resourceVersion"`
	Generation      int64             `json:"generation"`
	Labels          map[string]string `json:"labels"`
	// Body is the whole object, as JSON.
	Body *structpb.Struct `json:"body"`
}

// Instance sets what a GatewayInstance wants beside what its status claims and
// what its Deployment really holds.
type Instance struct {
	UID string `json:"uid"`
	// Generation, Message and Replicas are what is wanted.
	Generation int64  `json:"generation"`
	Message    string `json:"message"`
	Replicas   int64  `json:"replicas"`
	// ObservedGeneration is the field of that name in status.
	ObservedGeneration int64 `json:"observedGeneration"`
	// Claimed is the highest generation in status, true conditions included.
	Claimed int64   `json:"claimed"`
	Applied Applied `json:"applied"`
}

// Applied is read from a Deployment's content, so it is true whatever the
// controller says.
type Applied struct {
	Exists bool `json:"exists"`
	// Generation is the newest one whose spec the Deployment matches, or 0.
	Generation int64  `json:"generation"`
	Message    string `json:"message"`
	Replicas   int64  `json:"replicas"`
}

// APIGate is the proxy through which every actor reaches the API server.
type APIGate struct {
	// Rules lists the holds and failures that are waiting for a request to match.
	Rules []Rule `json:"rules"`
	// Held lists the requests that are being held.
	Held []Held `json:"held"`
	// Writes counts each actor's write requests, failed ones included.
	Writes map[string]int `json:"writes"`
}

// Rule holds or fails the requests that it matches. An empty field matches all.
type Rule struct {
	Actor string `json:"actor"`
	// Verb is a Kubernetes verb, or "write" for create, update, patch and delete.
	Verb string `json:"verb"`
	// Resource is a plural name, with "/status" for that subresource.
	Resource string `json:"resource"`
	// Status is the HTTP status to fail with, or 0 to hold.
	Status int `json:"status"`
	// Times is how many more requests it applies to, or 0 for no limit.
	Times int `json:"times"`
}

// Held is a request that the gate has not passed on.
type Held struct {
	Actor    string `json:"actor"`
	Verb     string `json:"verb"`
	Resource string `json:"resource"`
	Name     string `json:"name"`
}

// Informer sets a shared informer's store beside the API server.
type Informer struct {
	ResourceVersion string `json:"resourceVersion"`
	// Stored counts the objects in the store, and Wrong the entries not in sync.
	Stored int `json:"stored"`
	Wrong  int `json:"wrong"`
	// Entries is keyed as the store is. It holds at most SampleSize, wrong ones first.
	Entries map[string]Entry `json:"entries"`
	// Indices is each index, by name.
	Indices map[string]Index `json:"indices"`
}

// The ways in which a store's entry can relate to the API server's object.
const (
	EntryInSync  = "in-sync"
	EntryMissing = "missing" // the server has it, and the store does not
	EntryStale   = "stale"   // the store has an older version
	EntryDeleted = "deleted" // the store has it, and the server does not
	EntryMutated = "mutated" // it was edited in the store
)

// Entry is one key, in the server and in the store.
type Entry struct {
	// Status is "in-sync", "missing", "stale", "deleted" or "mutated".
	Status string  `json:"status"`
	Server Version `json:"server"`
	Store  Version `json:"store"`
}

// Version is one side of an Entry. Its ResourceVersion is empty if there is no object.
type Version struct {
	ResourceVersion string            `json:"resourceVersion"`
	Labels          map[string]string `json:"labels"`
}

// Index is one of an Indexer's indices.
type Index struct {
	// Buckets is each value's keys, up to SampleSize; Sizes counts them all.
	Buckets map[string][]string `json:"buckets"`
	Sizes   map[string]int      `json:"sizes"`
	// Misfiled lists the keys that are in a bucket where their object does not belong.
	Misfiled []Misfiled `json:"misfiled"`
}

// Misfiled is a key in the wrong bucket.
type Misfiled struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	// Dangling is whether the store has no such key, so that ByIndex returns nil for it.
	Dangling bool `json:"dangling"`
}

// Queue is a workqueue, including what its Len leaves out.
type Queue struct {
	Started bool `json:"started"`
	Paused  bool `json:"paused"`
	// Depth counts the waiting keys, of which Waiting lists the first SampleSize.
	Depth      int      `json:"depth"`
	Waiting    []string `json:"waiting"`
	Processing []string `json:"processing"`
	Retries    []Retry  `json:"retries"`
	// Rounds counts the rounds that have finished.
	Rounds int `json:"rounds"`
}

// Retry is a key that is backing off after an error.
type Retry struct {
	Key      string `json:"key"`
	Failures int    `json:"failures"`
	Error    string `json:"error"`
}
