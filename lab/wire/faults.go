package wire

// FailSets makes so many of the next calls of SetSnapshot fail, and returns what has
// happened since it was last called.
const FailSets Method[int, SetTally] = "host.failSets"

// SetTally counts the calls of SetSnapshot, and those that were made to fail.
type SetTally struct{ Calls, Failed int }

// The kinds of Note that tell of harm done. Each one's Gist is what the harm was done with, or to.
const (
	NoteStoreWrite  = "store-write"  // a method that writes an informer's store was called
	NoteStoreEdit   = "store-edit"   // an object was edited while it was in an informer's store
	NoteTypeDropped = "type-dropped" // a Publish hook succeeded, and left out a type that it was given
)
