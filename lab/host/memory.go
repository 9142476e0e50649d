package host

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"

	"github.com/cplab/cplab/lab/wire"
)

// limitMemory ends a program that allocates without end before the machine
// suffers. An address-space limit would be simpler, but Go reserves far more
// than it uses, and macOS does not enforce one.
func limitMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		metrics.Read(heap)
		if heap[0].Value.Uint64() > wire.MemoryLimit {
			fmt.Fprintf(os.Stderr, "fatal error: more than %d MB of memory in use\n", wire.MemoryLimit>>20)
			os.Exit(2)
		}
	}
}
