package patience

import "golang.org/x/sys/unix"

// stoppedState is SSTOP in sys/proc.h.
const stoppedState = 4

// usageOf knows only whether the process is stopped: macOS does not say how long it has queued.
func usageOf(pid int) usage {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	return usage{stopped: err == nil && info.Proc.P_stat == stoppedState}
}
