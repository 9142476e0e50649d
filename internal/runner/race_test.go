//go:build race

package runner

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/wire"
)

func TestMain(m *testing.M) {
	RunIfChild(map[string]func() host.Program{"racy": func() host.Program { return racy }})
	leaktest.Main(m)
}

func racy(conn *host.Conn) {
	host.Handle(conn, wire.Ping, func(_ context.Context, none wire.None) (wire.None, error) {
		var writers sync.WaitGroup
		var shared int
		for range 8 {
			writers.Go(func() { shared++ })
		}
		writers.Wait()
		return none, nil
	})
}

// A child is killed, so its exit code never tells of a race. make test-race reads the log.
func TestRaceInTheChildIsLogged(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(raceVariable, "log_path="+filepath.Join(dir, "race"))
	executable, err := Linked("racy", OriginLab)
	if err != nil {
		t.Fatal(err)
	}
	child, err := Start(executable, nil, Observer{Printed: func(line string) { t.Log(line) }, Ended: func(err error) { t.Error(err) }})
	if err != nil {
		t.Fatal(err)
	}
	_, err = Call(t.Context(), child, wire.Ping, wire.None{})
	child.Stop()

	logs, _ := filepath.Glob(filepath.Join(dir, "race.*"))
	if err != nil || len(logs) != 1 {
		t.Fatalf("got the logs %v and the error %v, want one log", logs, err)
	}
	if report, _ := os.ReadFile(logs[0]); !strings.Contains(string(report), "DATA RACE") {
		t.Errorf("the log has no race:\n%s", report)
	}
}
