// Package leaktest fails a package's tests if they leave a goroutine running.
package leaktest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"go.uber.org/goleak"
)

// patience is reached only by a leak. goleak itself waits for half a second, which
// is too little on a busy machine.
const patience = 15 * time.Second

// libraries lists the goroutines that a library gives no way to end.
var libraries = []goleak.Option{
	// The API server's health check of its log starts this once in a process, to flush klog.
	goleak.IgnoreAnyFunction("k8s.io/apimachinery/pkg/util/wait.Forever"),
}

// Main runs the tests, in place of m.Run, and exits.
func Main(m *testing.M) {
	code := m.Run()
	if code == 0 {
		if err := find(); err != nil {
			fmt.Fprintln(os.Stderr, "the tests passed, but:", err)
			code = 1
		}
	}
	os.Exit(code)
}

// find polls, since a goroutine gives no notice of its end.
func find() error {
	for deadline := time.Now().Add(patience); ; {
		if err := goleak.Find(libraries...); err == nil || time.Now().After(deadline) {
			return err
		}
	}
}
