package course_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/lesson/course"
)

var (
	memoryFor = flag.Duration("memory", 0, "keep each chapter's free lab under traffic for this long, and watch its memory")
	roundGap  = flag.Duration("gap", 5*time.Second, "the time from one round of that traffic to the next")
	heapDir   = flag.String("heaps", "", "write a heap profile of each sample into this folder; see -test.memprofilerate")
)

const (
	samples = 20
	// The first samples are not judged, since the timelines and other rings are still filling.
	warmSamples = 8
	// judged is how many samples at each end are reduced to their least, which leaves
	// out whatever was only in flight.
	judged = 3
)

// usage is what one process holds, after a collection.
type usage struct{ HeapKB, ResidentKB, Goroutines, Files int }

// limits is how much each may grow. Resident memory has the most room, since a heap of one
// size may be spread over more pages or fewer.
var limits = []struct {
	name   string
	of     func(usage) int
	growth func(before int) int
}{
	{"KB of heap", func(u usage) int { return u.HeapKB }, func(before int) int { return 100 + before/100 }},
	{"KB resident", func(u usage) int { return u.ResidentKB }, func(before int) int { return 1000 + before/8 }},
	{"goroutines", func(u usage) int { return u.Goroutines }, func(int) int { return 10 }},
	{"open files", func(u usage) int { return u.Files }, func(int) int { return 5 }},
}

func measure() usage {
	runtime.GC() // twice, which empties every sync.Pool
	debug.FreeOSMemory()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	files, _ := os.ReadDir("/dev/fd")
	var size, resident, ofFiles int // in pages; 0 where there is no /proc
	statm, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(statm), &size, &resident, &ofFiles)
	resident -= ofFiles // the kernel drops those and reads them again as it likes
	return usage{HeapKB: int(stats.HeapAlloc >> 10), ResidentKB: resident * os.Getpagesize() >> 10, Goroutines: runtime.NumGoroutine(), Files: len(files)}
}

// usageSocket is where a child of this test binary reports, in its own folder.
const usageSocket = "usage"

func serveUsage() {
	listener, err := net.Listen("unix", usageSocket)
	if err != nil {
		return // only TestMemoryStaysFlat needs it, and says so
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			_ = json.NewEncoder(conn).Encode(measure())
			_ = conn.Close()
		}
	}()
}

func askUsage(t *testing.T, socket string) (u usage) {
	t.Helper()
	conn := must(net.Dial("unix", socket))(t)
	defer conn.Close()
	if err := json.NewDecoder(conn).Decode(&u); err != nil {
		t.Fatal(err)
	}
	return u
}

// TestMemoryStaysFlat is run by make test-memory. This process stands for cplab.
func TestMemoryStaysFlat(t *testing.T) {
	if *memoryFor == 0 {
		t.Skip("needs -memory")
	}
	temp := must(os.MkdirTemp("/tmp", "cpl"))(t) // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	t.Setenv("TMPDIR", temp)

	var labs []freeLab
	probes := map[string]func() usage{"cplab": measure}
	var known []string
	for _, chapter := range must(course.Load(tree))(t).ChapterIDs() {
		labs = append(labs, startFreeLab(t, chapter))
		sockets := must(filepath.Glob(filepath.Join(must(rundir.Root())(t), "*", "*", usageSocket)))(t)
		if chapter == "project" { // its free lab runs no code
			continue
		}
		socket := sockets[slices.IndexFunc(sockets, func(s string) bool { return !slices.Contains(known, s) })]
		known, probes["the child of "+chapter] = sockets, func() usage { return askUsage(t, socket) }
	}

	history := map[string][]usage{}
	began, pace, round := time.Now(), time.Tick(*roundGap), 0
	for sample := 1; sample <= samples; sample++ {
		for ; time.Since(began) < *memoryFor*time.Duration(sample)/samples; <-pace {
			round++
			for _, l := range labs {
				if err := l.play(round); err != nil {
					t.Fatal(err)
				}
			}
		}
		for name, probe := range probes {
			history[name] = append(history[name], probe())
		}
		t.Logf("after %d rounds cplab has %+v", round, history["cplab"][sample-1])
		writeHeap(t, sample)
	}
	for name, usages := range history {
		judgeGrowth(t, name, usages)
	}
}

func judgeGrowth(t *testing.T, process string, usages []usage) {
	t.Helper()
	var report []string
	for _, limit := range limits {
		var values []int
		for _, u := range usages[warmSamples:] {
			values = append(values, limit.of(u))
		}
		before, after := slices.Min(values[:judged]), slices.Min(values[len(values)-judged:])
		report = append(report, fmt.Sprintf("%d -> %d %s", before, after, limit.name))
		if after > before+limit.growth(before) {
			t.Errorf("%s has ever more %s: %v", process, limit.name, values)
		}
	}
	t.Logf("%s: %s", process, strings.Join(report, ", "))
}

func writeHeap(t *testing.T, sample int) {
	t.Helper()
	if *heapDir == "" {
		return
	}
	file := must(os.Create(filepath.Join(*heapDir, fmt.Sprintf("heap%02d.pprof", sample))))(t)
	defer file.Close()
	if err := pprof.WriteHeapProfile(file); err != nil {
		t.Fatal(err)
	}
}
