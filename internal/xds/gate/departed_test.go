package gate

import (
	"strconv"
	"testing"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/model/state"
)

func TestMain(m *testing.M) { leaktest.Main(m) }

func TestOnlyTheLatestClientsAreRemembered(t *testing.T) {
	g, err := Start(state.NewStore(), "", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	g.absent["cut"] = state.Disconnection{Reason: state.Cut}
	_ = g.close(&stream{name: "cut"}, errCut)
	for i := range 2 * keptDeparted {
		_ = g.close(&stream{name: strconv.Itoa(i)}, refusal{errClientLeft})
	}
	if len(g.previous) != keptDeparted+1 || len(g.absent) != keptDeparted+1 || g.previous[strconv.Itoa(keptDeparted)] == nil || g.previous["cut"] == nil {
		t.Errorf("it remembers %d clients and %d absences; want the last %d, and the one that is cut off", len(g.previous), len(g.absent), keptDeparted)
	}
}
