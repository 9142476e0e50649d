package script_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

func TestMain(m *testing.M) {
	runner.RunIfChild(map[string]func() host.Program{"lab/xds": func() host.Program { return xdshost.Program(xdshost.Hooks{}) }})
	leaktest.Main(m)
}

const (
	// header ends at line 7, so the first action is on line 8.
	header = "id: c/l\nparts: [xds]\nfiles: [mine.yaml]\nsteps:\n- id: fix\n  exercise: true\n  run:\n"
	text   = "# Title\n## step fix: Fix\n## see fix: Fixed\n## check it: It fails\n## recap\nDone.\n"
	mine   = `resources: [{"@type": type.googleapis.com/envoy.config.cluster.v3.Cluster, name: orders}]`
)

func compile(actions, text string) (*script.Script, error) {
	c, err := course.Load(fstest.MapFS{
		"chapters/c/chapter.yaml":  {},
		"chapters/c/en.md":         {Data: []byte("# Chapter")},
		"chapters/c/l/lesson.yaml": {Data: []byte(header + actions)},
		"chapters/c/l/en.md":       {Data: []byte(text)},
		"exercises/c/l/mine.yaml":  {Data: []byte(mine)},
		"solutions/c/l/mine.yaml":  {Data: []byte(mine)},
	})
	if err != nil {
		return nil, err
	}
	return script.Compile(c.Lessons()[0])
}

func TestMalformedLessonIsNamedWithItsLine(t *testing.T) {
	const fine = "  - {check: it, settled: 'true'}\n"
	for _, test := range []struct{ actions, text, want string }{
		{fine + "  - xds pubilsh a b", text, `lesson.yaml:9: unknown command "pubilsh"; did you mean publish?`},
		{fine + "  - xds publish a b --vershun 1", text, "lesson.yaml:9: unknown flag"},
		{fine + "  - xds publish", text, "lesson.yaml:9: an argument is missing"},
		{fine + "  - setled: 'true'", text, `lesson.yaml:9: "setled" is none of`},
		{fine + "  - never: streams.exists(s, s.types.EDS.stail)", text, "lesson.yaml:9: undefined field 'stail'"},
		{fine + "  - settled: streams.size()", text, "lesson.yaml:9: streams.size() gives a int"},
		{fine + "  - {settled: 'true', hint: none}", text, "lesson.yaml:9: the text has no hint none"},
		{fine + "  veiw: xds", text, "lesson.yaml:9: unknown field \"veiw\"; did you mean view?"},
		{fine, strings.Replace(text, "It fails", "{{ replys }}", 1), "en.md:4: undeclared reference to 'replys'"},
		{fine, strings.Replace(text, "check it", "check other", 1), "there is no section ## check it"},
		{fine, text + "## Summary\n", "en.md:7: write a heading as"},
	} {
		if _, err := compile(test.actions, test.text); err == nil || !strings.Contains(err.Error(), test.want) || fault.KindOf(err) != fault.Usage {
			t.Errorf("got %v, want a usage error with %q", err, test.want)
		}
	}
}

func TestThreeFormsOfExpectation(t *testing.T) {
	const (
		publish = "  - xds publish k mine.yaml --version v1\n  - client start c --node k --subscriber\n  - xds publish k mine.yaml --version v2\n"
		// unacked is true only between a response and its ACK, inside one command.
		unacked = `'streams.exists(s, s.types.CDS.sent != s.types.CDS.acked)'`
	)
	for _, test := range []struct {
		name, actions string
		patience      time.Duration
		passes        bool
	}{
		{"settled sees only the end", publish + "  - {check: it, settled: " + unacked + "}", 0, false},
		{"never sees every moment", "  - {check: it, never: " + unacked + "}\n" + publish, 0, false},
		{"never passes if it never happens", "  - {check: it, never: 'clients.k.types.CDS.error != \"\"'}\n" + publish, 0, true},
		{"eventually passes once it is true", publish + "  - {check: it, eventually: 'clients.k.types.CDS.acked == \"v2\"'}", 0, true},
		{"eventually has a deadline", "  - {check: it, eventually: 'clients.k.stale'}", 5 * time.Second, false},
		{"try lets a command fail", "  - try: controller start\n  - {check: it, settled: 'command.error != \"\"'}", 0, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s, err := compile(test.actions, text)
			if err != nil {
				t.Fatal(err)
			}
			slot := session.New("")
			defer slot.Clear()
			outcome, err := script.Labs{Patience: test.patience}.Exercise(t.Context(), slot, s, s.Starter)
			if err != nil {
				t.Fatal(err)
			}
			if failure := outcome.Failure; test.passes != (failure == nil) || failure != nil && failure.Action.Check != "it" {
				t.Errorf("the failure is %+v", failure)
			}
		})
	}
}
