package informers_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/ui/view"
)

func TestFilterAndPagesReachBeyondTheSample(t *testing.T) {
	t.Parallel()
	l := startLab(t, "plain", "")
	l.do("controller start", "pod create web foo=bar --count 215", "pod label web-21[45] foo=biz")
	for _, step := range []struct {
		commands    []string
		page, pages int
		first       string
	}{
		{nil, 1, 22, "web-001"},
		{[]string{"index show --previous"}, 1, 22, "web-001"},
		{[]string{"index show --next"}, 2, 22, "web-011"},
		{[]string{"index show --page 99"}, 22, 22, "web-211"},
		{[]string{"index show --previous"}, 21, 22, "web-201"},
		{[]string{"index show --filter foo=biz"}, 1, 1, "web-214"},
		{[]string{"index show --filter web-1", "index show --next"}, 2, 10, "web-110"},
		{[]string{"watch hold", "pod delete web-213", "index show --filter ''"}, 1, 22, "web-213"},
	} {
		l.do(step.commands...)
		window := l.pods().Window
		if window.Page != step.page || window.Pages != step.pages || window.Keys[0] != "default/"+step.first {
			t.Fatalf("after %q the window is %+v, want %+v", step.commands, window, step)
		}
		if rows := view.Draw("index", l.State(), 78); !strings.Contains(rows[1], step.first) {
			t.Fatalf("after %q the view does not begin with %s:\n%s", step.commands, step.first, strings.Join(rows, "\n"))
		}
	}
	l.do("watch release", "pod delete web-*")
	if informer := l.pods(); informer.OnServer+informer.Stored != 0 {
		t.Errorf("Pods are left: %+v", informer.Window)
	}
}

func TestBadCommandsNameTheirCause(t *testing.T) {
	t.Parallel()
	l := startLab(t, "plain", "")
	l.do("watch hold", "controller start")
	for _, c := range []struct {
		line, want string
		kind       fault.Kind
	}{
		{"watch cut", "still listing", fault.Failed},
		{"index resync", "still listing", fault.Failed},
		{"watch step", "", 0},
		{"watch step", "no event is held", fault.Failed},
		{"watch hold secrets", "pods", fault.Usage},
		{"pod create web --count 0", "--count", fault.Usage},
		{"pod create web --owner nobody", "nobody", fault.Usage},
		{"pod delete web-[", "not a pattern", fault.Usage},
		{"pod delete web-*", "no Pod", fault.Failed},
		{"index add testmodes foo", "taken", fault.Usage},
		{"index values nothing", "testmodes", fault.Usage},
		{"index read", "no function", fault.Failed},
		{"index show --page 0", "from 1", fault.Usage},
		{"index show --next --previous", "next", fault.Usage},
		{"index measure --objects 0", "--objects", fault.Usage},
	} {
		err := l.try(c.line)
		if (err == nil) != (c.want == "") || err != nil && (!strings.Contains(l.State().Command.Error, c.want) || fault.KindOf(err) != c.kind) {
			t.Errorf("%s: got %v, want an error of kind %v with %q", c.line, err, c.kind, c.want)
		}
	}
}

// BenchmarkTenThousandPods times a page turn, from the command to the picture, and
// reports how long the bulk commands and one change take at that size.
func BenchmarkTenThousandPods(b *testing.B) {
	l := startLab(b, "plain", "")
	l.do("controller start")
	seconds := func(line string) float64 {
		began := time.Now()
		l.do(line)
		return time.Since(began).Seconds()
	}
	create := seconds("pod create web foo=bar --count 10000")
	label := seconds("pod label web-05000 foo=biz")
	filter := seconds("index show --filter foo=biz")
	if window := l.pods().Window; !slices.Equal(window.Keys, []string{"default/web-05000"}) {
		b.Fatalf("the filter found %v", window.Keys)
	}
	l.do("index show --filter ''")
	for b.Loop() {
		l.do("index show --next")
		view.Draw("index", l.State(), 78)
	}
	b.ReportMetric(create, "s/create-all")
	b.ReportMetric(label, "s/label-one")
	b.ReportMetric(filter, "s/filter")
	b.ReportMetric(seconds("watch expire"), "s/relist")
}
