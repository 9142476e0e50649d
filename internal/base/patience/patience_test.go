package patience

import (
	"context"
	"errors"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

func TestShare(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		now  usage
		want float64
	}{
		"idle":                      {usage{}, 1},
		"busy on its own core":      {usage{ran: 100 * ms}, 1},
		"one of ten on a core":      {usage{ran: 10 * ms, queued: 90 * ms}, 0.1},
		"two threads among twenty":  {usage{ran: 20 * ms, queued: 180 * ms}, 0.1},
		"mostly idle, briefly late": {usage{ran: ms, queued: 9 * ms}, 0.91},
		"stopped":                   {usage{stopped: true}, 0},
		"a thread has ended":        {usage{ran: -ms, queued: -ms}, 1},
	} {
		if got := test.now.shareSince(usage{}, 100*ms); got < test.want-0.001 || got > test.want+0.001 {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestAStoppedProcessUsesUpNothing(t *testing.T) {
	other := exec.CommandContext(t.Context(), "sleep", "1000")
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = other.Wait() })
	_ = other.Process.Signal(syscall.SIGSTOP)
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(other.Process.Pid, &status, syscall.WUNTRACED, nil); err != nil {
		t.Fatal(err)
	}

	late := errors.New("late")
	short, cancel := WithLimit(t.Context(), 2*tick, late, other.Process.Pid)
	defer cancel()
	long, cancel := WithLimit(t.Context(), 6*tick, late)
	defer cancel()
	if <-long.Done(); short.Err() != nil {
		t.Error("the limit passed while the process was stopped")
	}
	_ = other.Process.Signal(syscall.SIGCONT)
	if <-short.Done(); !errors.Is(context.Cause(short), late) {
		t.Errorf("it ended with %v", context.Cause(short))
	}
}
