package main

// bug is a mistake that operators really have. docs/your-controller.md says what finds each.
type bug string

const (
	dropsError      bug = "drops-error"      // a failed write is logged, and not retried
	dropsConflict   bug = "drops-conflict"   // a 409 is left to an event that the predicate filters out
	dropsTombstone  bug = "drops-tombstone"  // a deletion that only a relist shows is ignored
	exitsOnError    bug = "exits-on-error"   // a failed write is fatal
	staysDegraded   bug = "stays-degraded"   // a condition that an error sets is never cleared
	hotLoop         bug = "hot-loop"         // every round writes the time into status
	statusFirst     bug = "status-first"     // status is written before the work
	staleGeneration bug = "stale-generation" // status takes its generation from a second read
	noFinalizer     bug = "no-finalizer"     // it cleans up when an object that it remembers is gone
	finalizerLate   bug = "finalizer-late"   // the finalizer is added after what it guards
	finalizerEarly  bug = "finalizer-early"  // the finalizer is removed before the cleanup
	onlyOnce        bug = "only-once"        // work is done only in the round that adds the finalizer
	generatedName   bug = "generated-name"   // a child with a generated name is looked for in the cache
	counts          bug = "counts"           // a write adds to a number, and so cannot be repeated
	nameAsIdentity  bug = "name-as-identity" // what was done is remembered by name
)

var bugs = []bug{
	dropsError, dropsConflict, dropsTombstone, exitsOnError, staysDegraded, hotLoop, statusFirst, staleGeneration,
	noFinalizer, finalizerLate, finalizerEarly, onlyOnce, generatedName, counts, nameAsIdentity,
}
