package wire

import "time"

// The methods of informerhost and controllerhost.
const (
	LoopStart Method[LoopOptions, None]        = "loop.start"
	LoopPace  Method[Pace, None]               = "loop.pace"
	LoopDump  Method[DumpOptions, LoopInsides] = "loop.dump"
)

// The methods of informerhost alone.
const (
	IndexBy      Method[IndexQuery, []string] = "index.by" // one key per element; "" for a nil one
	IndexValues  Method[string, []string]     = "index.values"
	IndexAdd     Method[LabelIndex, None]     = "index.add"
	IndexResync  Method[None, None]           = "index.resync"
	IndexRead    Method[string, None]         = "index.read"
	IndexMeasure Method[int, []Measurement]   = "index.measure"
	// IndexReadCancelled is IndexRead with a context that ends when hasSynced first returns false.
	IndexReadCancelled Method[string, None] = "index.readCancelled"
	// IndexReadUntilDeadline is IndexRead on a simulated clock, with a context that ends after two hours.
	IndexReadUntilDeadline Method[string, None] = "index.readUntilDeadline"
)

// Scope is the field selector of every informer, and of cplab's own copy of the
// cluster. It hides what a whole cluster runs for itself.
const Scope = "metadata.namespace!=kube-system,metadata.namespace!=local-path-storage" +
	",metadata.name!=kube-root-ca.crt,metadata.name!=kubernetes"

// LoopOptions says how to reach the API gate.
type LoopOptions struct {
	Server string
	CA     []byte
	Token  string
	Paused bool
}

// Pace stops the worker between rounds, or lets it go on.
type Pace struct {
	Paused bool
	Rounds int // to allow while paused
}

// DumpOptions tunes a dump.
type DumpOptions struct {
	// Barrier is set on the first dump after a command. A key counts as stuck
	// only once it has failed again since then.
	Barrier bool
}

// IndexQuery is a call of ByIndex.
type IndexQuery struct {
	Index string
	Value string
}

// LabelIndex is an index of Pods by the value of one label.
type LabelIndex struct {
	Name  string
	Label string
}

// Measurement is the cost of one way to find the Pods of one owner.
type Measurement struct {
	Method  string // "scan", "index" or "code"
	Time    time.Duration
	Visited int
	Right   bool
}

// LoopInsides is a dump of the informers and the workqueue.
type LoopInsides struct {
	Informers []Informer
	Queue     Queue
	// Running is set when the exercise's code was executing, so that the stores
	// could not be read safely. Informers is then empty.
	Running bool
}

// Informer is the insides of one shared informer.
type Informer struct {
	Resource        string
	ResourceVersion string // the store's
	Synced          bool
	Progress        Progress
	Items           []Item                         // sorted by key
	Indices         map[string]map[string][]string // index name, then value, to keys
	Moves           map[string]Move                // by index name
	Read            Read
}

// Progress is how far an informer has come with what its watch has brought.
type Progress struct {
	Watches  int    // opened so far
	Listing  bool   // a list has not yet arrived in full
	Received uint64 // the newest resourceVersion, but for an unfinished list's
	Pending  int    // handler calls that are due and have not returned
}

// Item is one object in a store.
type Item struct {
	Key             string
	UID             string
	ResourceVersion string
	Labels          map[string]string   `json:",omitempty"`
	Mutated         bool                `json:",omitempty"` // it has changed since the informer stored it
	Values          map[string][]string `json:",omitempty"` // what each IndexFunc says of it now
	OwnKey          string              `json:",omitempty"` // what the exercise's KeyFunc says of it
	Lost            bool                `json:",omitempty"` // the store with that KeyFunc does not hold it
}

// Move is what the latest change did to one key in one index.
type Move struct {
	Key      string
	From, To []string
}

// Read is the latest call of the exercise's reader.
type Read struct {
	Call    string // such as PodsOf(web); "" if there has been none
	Waiting bool   // it is waiting for the informer to sync
	Done    bool
	Result  []string
	Error   string
	Visited int
	Waited  time.Duration // on the simulated clock
}

// Queue is the insides of the workqueue.
type Queue struct {
	Waiting    []string
	Processing []string
	Retries    []Retry
	Paused     bool
	Rounds     int // allowed while paused, and not yet taken
	Done       int // rounds finished
}

// Retry is a key that is backing off.
type Retry struct {
	Key      string
	Failures int
	Error    string
	Stuck    bool // waiting for further retries would show nothing new
}
