package process

import (
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestOutputComesByLines(t *testing.T) {
	var lines []string
	long := strings.Repeat("x", LongestLine)
	p, err := Start(exec.Command("sh", "-c", "echo out; echo "+long+"y >&2; printf last; exit 7"), Options{Printed: func(line string) { lines = append(lines, line) }})
	if err != nil {
		t.Fatal(err)
	}
	ended, _ := p.Wait()
	if want := []string{"out\n", long, "y\n", "last"}; !slices.Equal(lines, want) || ended.ExitCode() != 7 || KilledFromOutside(ended) {
		t.Errorf("it printed %q, and ended with %v", lines, ended)
	}
}

func TestWhatAProcessStartedEndsWithIt(t *testing.T) {
	// The grandchild holds this pipe open for as long as it lives.
	alive, theirs, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	cmd := exec.Command("sh", "-c", "sleep 1000 & echo started; wait")
	cmd.ExtraFiles = []*os.File{theirs}
	started := make(chan string, 1)
	p, err := Start(cmd, Options{Printed: func(line string) { started <- line }})
	if err != nil {
		t.Fatal(err)
	}
	_ = theirs.Close()
	<-started
	p.Signal(syscall.SIGKILL)
	if ended, _ := p.Wait(); !KilledFromOutside(ended) {
		t.Errorf("it ended with %v", ended)
	}
	_ = alive.SetReadDeadline(time.Now().Add(time.Minute))
	if _, err := io.ReadAll(alive); err != nil {
		t.Errorf("the grandchild lives on: %v", err)
	}
}
