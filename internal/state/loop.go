package state

// Loop is the informers and the workqueue of the code under study.
type Loop struct {
	// Informers is the insides of each shared informer, by resource.
	Informers map[string]Informer `json:"informers"`
	// Queue is the insides of the workqueue.
	Queue Queue `json:"queue"`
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
