package main

import (
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"

	"github.com/cplab/cplab/internal/base/liblog"
)

// reserveStderr keeps the real stderr for cplab and for crash reports, as os.Stderr.
// The API server's etcd client took the original at start-up, logs there when a lab
// stops under a request, and has no switch, so the original becomes the libraries' log.
func reserveStderr() {
	log, err := liblog.Open()
	if err != nil { // as with no home folder
		if log, err = os.OpenFile(os.DevNull, os.O_WRONLY, 0); err != nil {
			return
		}
	}
	copied, err := unix.FcntlInt(uintptr(unix.Stderr), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return
	}
	os.Stderr = os.NewFile(uintptr(copied), "stderr")
	if debug.SetCrashOutput(os.Stderr, debug.CrashOptions{}) == nil {
		_ = unix.Dup2(int(log.Fd()), unix.Stderr) // at worst, the logs stay visible
	}
}
