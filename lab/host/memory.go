package host

import (
	"fmt"
	"os"
	"runtime/metrics"
	"time"
)

// memoryLimit is far above any lesson's needs, and below what a small grading machine has.
const memoryLimit = 512 << 20

// limitMemory ends a program that allocates without end before the machine
// suffers. An address-space limit would be simpler, but Go reserves far more
// than it uses, and macOS does not enforce one.
func limitMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(100 * time.Millisecond) {
		metrics.Read(heap)
		if heap[0].Value.Uint64() > memoryLimit {
			fmt.Fprintf(os.Stderr, "fatal error: more than %d MB of memory in use\n", memoryLimit>>20)
			os.Exit(2)
		}
	}
}
