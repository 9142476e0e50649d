package informers_test

import (
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/ui/view"
)

func TestTheViewNamesWhatHappens(t *testing.T) {
	t.Parallel()
	l := startLab(t, "edits-store", "")
	l.do("controller start", "pod create one foo=bar", "pod create two foo=bar")
	for _, step := range []struct{ commands, want []string }{
		{[]string{"pod label two foo=biz"}, []string{"biz: +two", "(two has left bar)", "<- MODIFIED two -> handler.OnUpdate", "up to date"}},
		{[]string{"controller pause", "index resync"}, []string{"one -> handler.OnUpdate (resync)", "two -> handler.OnUpdate (resync)", "PAUSED"}},
		{
			[]string{"watch hold", "pod label one foo=biz", "pod delete two", "pod create tre foo=bar"},
			[]string{"one foo=bar STALE", "two foo=biz DELETED", "- MISSING", "BEHIND", "MODIFIED one, DELETED two, ADDED tre"},
		},
		{[]string{"watch cut"}, []string{"watch pods from resourceVersion", "MODIFIED one, DELETED two, ADDED tre"}},
		{[]string{"watch expire"}, []string{"410", "relist pods", "RELISTING"}},
		{[]string{"watch release"}, []string{"two -> handler.OnDelete (tombstone)", "<- ADDED tre -> handler.OnAdd", "up to date"}},
	} {
		l.do(step.commands...)
		picture := strings.Join(view.Draw("index", l.State(), 78), "\n")
		for _, want := range step.want {
			if !strings.Contains(strings.Join(strings.Fields(picture), " "), want) {
				t.Errorf("after %q the view lacks %q:\n%s", step.commands, want, picture)
			}
		}
	}
}
