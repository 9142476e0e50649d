package main

import (
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// reserveStderr keeps the real stderr for cplab and for crash reports, as os.Stderr.
// The API server's etcd client took the original at start-up, logs there when a lab
// stops under a request, and has no switch; one such line would tear the TUI.
func reserveStderr() {
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer null.Close()
	copied, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return
	}
	os.Stderr = os.NewFile(uintptr(copied), "stderr")
	if debug.SetCrashOutput(os.Stderr, debug.CrashOptions{}) == nil {
		_ = unix.Dup2(int(null.Fd()), unix.Stderr) // at worst, the logs stay visible
	}
}
