package wire

// The methods of informerhost and controllerhost.
const (
	LoopStart Method[LoopOptions, None]        = "loop.start"
	LoopPace  Method[Pace, None]               = "loop.pace"
	LoopDump  Method[DumpOptions, LoopInsides] = "loop.dump"
	LoopQuery Method[IndexQuery, []string]     = "loop.query" // one key per element; "" for a nil one
)

// Scope is the field selector of every informer, and of cplab's own copy of the
// cluster. It hides what a whole cluster runs for itself.
const Scope = "metadata.namespace!=kube-system,metadata.namespace!=local-path-storage"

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

// IndexQuery is a call of ByIndex on the first informer's Indexer.
type IndexQuery struct {
	Index string
	Value string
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
	ResourceVersion string
	Idle            bool // synced, and its handler has seen all that the store has
	Items           []Item
	Indices         map[string]map[string][]string // index name, then value, to keys
}

// Item is one object in a store.
type Item struct {
	Key             string
	ResourceVersion string
	Labels          map[string]string
	Mutated         bool                // it has changed since the informer stored it
	Values          map[string][]string // what each IndexFunc says of it now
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
