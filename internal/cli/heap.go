package cli

import (
	"os"
	"runtime/debug"
)

// By what percentage the heap may grow between collections, in the commands that stay open for
// hours beside an editor and a language server. They are idle most of that time.
const (
	growthInLesson = 15
	growthInWatch  = 30 // all that it does is give verdicts, so their speed counts for more
)

// keepHeapSmall trades processor time for memory, unless the user has chosen otherwise.
func keepHeapSmall(growth int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growth)
	}
}
