package informers_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
)

func causes(t *testing.T, s *state.State, key string) []string {
	t.Helper()
	findings, err := why.Explain(s, key)
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, finding := range findings {
		if finding.Subject == "pod/"+key {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}

func (l lab) expectCauses(t *testing.T, key string, want ...string) {
	t.Helper()
	if got := causes(t, l.State(), key); !slices.Equal(got, want) {
		t.Fatalf("why %s gives %v, want %v", key, got, want)
	}
}

func TestWhyAStoreIsBehind(t *testing.T) {
	t.Parallel()
	l := startLab(t, "plain", "")
	l.do("pod create one foo=bar", "pod create two", "watch hold", "controller start")
	l.expectCauses(t, "one", "not-synced")
	l.do("watch release")
	l.expectCauses(t, "one", why.InSync)

	l.do("watch hold", "pod label one foo=biz", "pod delete two", "pod create tre")
	for _, key := range []string{"one", "two", "tre"} {
		l.expectCauses(t, key, "watch-held")
	}
	// Without a hold a store lags only between two barriers, so this state is put together.
	informer := l.pods()
	informer.Watch = state.InformerWatch{}
	moving := &state.State{Loop: state.Loop{Informers: map[string]state.Informer{"pods": informer}}}
	if got := causes(t, moving, "one"); !slices.Equal(got, []string{"lagging"}) {
		t.Errorf("why one gives %v, want lagging", got)
	}

	l.do("watch expire")
	l.expectCauses(t, "one", "relisting")
	l.do("watch release")
	l.expectCauses(t, "one", why.InSync)
}

func TestWhyAnEditedObjectIsWrong(t *testing.T) {
	t.Parallel()
	l := startLab(t, "edits-store", "")
	l.do("pod create one foo=bar", "controller start", "pod annotate one foo=biz")
	l.expectCauses(t, "one", "mutated", "misfiled")
	l.do("pod delete one")
	l.expectCauses(t, "one", "dangling")
	// The barrier follows a relist by its handler calls, and an empty one makes none.
	l.do("pod create two foo=bar", "watch expire")
	if misfiled := l.pods().Indices["testmodes"].Misfiled; len(misfiled) > 0 {
		t.Errorf("the repair that why offers left %v", misfiled)
	}
}

func TestWhyAnObjectIsLost(t *testing.T) {
	t.Parallel()
	l := startLab(t, "bare-keys", "")
	l.do("controller start", "pod create one", "pod create other/one")
	l.expectCauses(t, "one", "key-collision")
}

func TestTheLabOutlivesACrashedInformer(t *testing.T) {
	t.Parallel()
	l := startLab(t, "panics-on-delete", "")
	l.do("controller start", "pod create one")
	if err := l.try("pod delete one"); !strings.Contains(l.State().Code.Crash, "panic: on purpose") {
		t.Fatalf("the state does not show the panic; the command gave %v", err)
	}
	l.do("pod create two")
	l.expectCauses(t, "two", "informer-stopped")
	l.do("code restart")
	l.expectCauses(t, "two", why.InSync)
}
