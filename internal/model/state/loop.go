package state

// Loop is the informers and the workqueue of the code under study.
type Loop struct {
	// Informers is the insides of each shared informer, by resource.
	Informers map[string]Informer `json:"informers"`
	// Queue is the insides of the workqueue.
	Queue Queue `json:"queue"`
	// Lookups is what index measure last found, from the smallest store up.
	Lookups []Lookup `json:"lookups"`
}

// Informer sets a shared informer's store beside the API server.
type Informer struct {
	// ResourceVersion is the store's, and ServerVersion that of the server's last
	// change to this resource.
	ResourceVersion string `json:"resourceVersion"`
	ServerVersion   string `json:"serverVersion"`
	// Synced is what HasSynced returns.
	Synced bool `json:"synced"`
	// Watch is the informer's connection to the server.
	Watch InformerWatch `json:"watch"`
	// OnServer and Stored count the objects, and Wrong the entries not in sync.
	OnServer int `json:"onServer"`
	Stored   int `json:"stored"`
	Wrong    int `json:"wrong"`
	// Entries is keyed by namespace/name. It holds those of Window, and at most
	// SampleSize others, wrong ones first.
	Entries map[string]Entry `json:"entries"`
	// Indices is each index, by name.
	Indices map[string]Index `json:"indices"`
	// Window is the part of the store that index show has selected.
	Window Window `json:"window"`
	// Read is the latest index read.
	Read Read `json:"read"`
}

// InformerWatch is an informer's watch, as the API gate relays it.
type InformerWatch struct {
	// Opened counts the watches that the informer has opened.
	Opened int `json:"opened"`
	// Listing is whether it is waiting for the rest of a list.
	Listing bool `json:"listing"`
	Held    bool `json:"held"`
	// Behind counts the events that are held, of which Next names the first few.
	Behind int      `json:"behind"`
	Next   []string `json:"next"`
}

// PageSize is the number of keys in a Window.
const PageSize = 10

// Window is one page of the entries whose key or labels contain Filter. Where
// there are several pages, wrong entries come first.
type Window struct {
	Filter string `json:"filter"`
	// Page counts from 1.
	Page     int      `json:"page"`
	Pages    int      `json:"pages"`
	Matching int      `json:"matching"`
	Keys     []string `json:"keys"`
	// Buckets lists the buckets that hold any of Keys, or a key that has no object.
	Buckets []Bucket `json:"buckets"`
}

// Bucket is the part of one value's set of keys that is in a Window.
type Bucket struct {
	Index string   `json:"index"`
	Value string   `json:"value"`
	Keys  []string `json:"keys"`
	// Size counts the whole set.
	Size int `json:"size"`
}

// Read is a call of the exercise's function that reads the store.
type Read struct {
	// Call is the function's name and its argument, or "" if there has been no call.
	Call string `json:"call"`
	// Waiting is whether it is waiting for the informer to sync.
	Waiting bool `json:"waiting"`
	Done    bool `json:"done"`
	// Result is sorted, and holds at most SampleSize.
	Result []string `json:"result"`
	Error  string   `json:"error"`
	// Visited counts the objects and keys that the store's lists and lookups handed it.
	Visited int `json:"visited"`
	// WaitedSeconds is how long it took on the simulated clock of index read --deadline.
	WaitedSeconds int `json:"waitedSeconds"`
}

// Lookup is the measured cost of finding one owner's Pods in an Indexer.
type Lookup struct {
	Objects int `json:"objects"`
	// Method is "scan" (List, then filter), "index" (ByIndex) or "code" (the exercise's).
	Method      string `json:"method"`
	Nanoseconds int64  `json:"nanoseconds"`
	Visited     int    `json:"visited"`
	// Right is whether it found that owner's Pods, and no others.
	Right bool `json:"right"`
}

// The ways in which a store's entry can relate to the API server's object.
const (
	EntryInSync  = "in-sync"
	EntryMissing = "missing" // the server has it, and the store does not
	EntryStale   = "stale"   // the store has an older version
	EntryDeleted = "deleted" // the store has it, and the server does not
	EntryMutated = "mutated" // it was edited in the store
	EntryLost    = "lost"    // the exercise's KeyFunc gave another object the same key
)

// Entry is one key, in the server and in the store.
type Entry struct {
	// Status is "in-sync", "missing", "stale", "deleted", "mutated" or "lost".
	Status string `json:"status"`
	// Key is what the store's KeyFunc makes of the object, once the informer has it.
	Key    string  `json:"key"`
	Server Version `json:"server"`
	Store  Version `json:"store"`
}

// Version is one side of an Entry. Its ResourceVersion is empty if there is no object.
type Version struct {
	UID             string            `json:"uid"`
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
	// Moved is what the latest change of an object did to this index, if anything.
	Moved Move `json:"moved"`
}

// Move is a key that left the buckets From and entered the buckets To.
type Move struct {
	Key  string   `json:"key"`
	From []string `json:"from"`
	To   []string `json:"to"`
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
