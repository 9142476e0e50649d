package patience

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// usageOf is zero for a process that has ended, or on a kernel that keeps no such figures.
func usageOf(pid int) (u usage) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The state follows the name, which is in brackets and may contain anything.
	state := bytes.ToUpper(stat[bytes.LastIndexByte(stat, ')')+1:])
	u.stopped = bytes.HasPrefix(state, []byte(" T"))

	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	for _, thread := range threads {
		var ran, queued time.Duration
		figures, _ := os.ReadFile(thread)
		if _, err := fmt.Sscan(string(figures), &ran, &queued); err == nil {
			u.ran, u.queued = u.ran+ran, u.queued+queued
		}
	}
	return u
}
