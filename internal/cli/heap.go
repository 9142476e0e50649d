package cli

import (
	"os"
	"runtime/debug"
)

// keepHeapSmall is for the commands that stay open for hours beside an editor and a language
// server. They are idle most of that time, and can spare the work of collecting sooner.
func keepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
}
