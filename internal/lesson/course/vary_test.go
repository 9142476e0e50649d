package course

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// loadExercise reads a lesson with the given top-level fields, and fields of its exercise.
func loadExercise(seed int64, top, fields string) (*Lesson, error) {
	c, err := Source{Tree: fstest.MapFS{
		"chapters/c/chapter.yaml":  {},
		"chapters/c/en.md":         {Data: []byte("# Chapter")},
		"chapters/c/l/lesson.yaml": {Data: []byte("id: c/l\nfiles: [a]\n" + top + "\nsteps:\n- {id: fix, exercise: true, run: [{check: it, settled: 'true'}], " + fields + "}")},
		"chapters/c/l/en.md":       {Data: []byte("# T\n## step fix: Fix ${shown}\n## see fix: Fixed\n## check it: It fails\n## recap\nDone.")},
		"exercises/c/l/a":          {Data: []byte("starter")},
		"solutions/c/l/a":          {Data: []byte("reference")},
	}}.Load(seed)
	if err != nil {
		return nil, err
	}
	return c.Lessons()[0], nil
}

func drawnCommands(t *testing.T, seed int64, fields, answer string) string {
	t.Helper()
	lesson, err := loadExercise(seed, "", fields)
	if err != nil {
		t.Fatal(err)
	}
	var commands []string
	for _, action := range lesson.Draw(Files{"a": []byte(answer)}).Setup {
		commands = append(commands, action.Command())
	}
	return strings.Join(commands, "; ")
}

func TestGroupsAndValues(t *testing.T) {
	for _, test := range []struct{ fields, want string }{
		{`setup: [{each: [a, 2], run: ["x ${it}", y]}]`, "x a; y; x 2; y"},
		{`vary: {n: 7..7}, setup: [{each: [{k: "v${n}"}], run: [{each: [a, "${k}!"], run: ["${k} ${it}"]}]}]`, "v7 a; v7 v7!"},
		{`setup: [{each: ["it's \"a\"\n"], run: ["${it:json} ${blue.port}"]}]`, `"it\u0027s \"a\"\n" ${blue.port}`},
	} {
		if got := drawnCommands(t, 1, test.fields, ""); got != test.want {
			t.Errorf("%s: got %s, want %s", test.fields, got, test.want)
		}
	}
}

func TestDrawFollowsFromTheSeedAndTheAnswer(t *testing.T) {
	for _, fields := range []string{
		`vary: {a: name}, setup: ["${a}"]`,
		`vary: {a: 1..1000000}, setup: ["${a}"]`,
		`setup: [{each: [a, b, c, d, e, f, g, h], shuffle: true, run: ["${it}"]}]`,
	} {
		first := drawnCommands(t, 1, fields, "answer")
		others := []string{drawnCommands(t, 2, fields, "answer"), drawnCommands(t, 1, fields, "answer listing "+first)}
		if first != drawnCommands(t, 1, fields, "answer") || slices.Contains(others, first) {
			t.Errorf("%s: drew %s, and for another seed and answer %v", fields, first, others)
		}
	}
	for seed := range int64(20) {
		if got := drawnCommands(t, seed, `vary: {a: x|y, b: x|y}, setup: ["${a}${b}"]`, ""); got != "xy" && got != "yx" {
			t.Errorf("two values of one kind are %s", got)
		}
	}
}

func TestMalformedVariation(t *testing.T) {
	for _, test := range []struct{ top, fields, want string }{
		{"", "vary: {a: 9..1}", "LOW..HIGH"},
		{"", "vary: {a: nam}", "LOW..HIGH"},
		{"", "vary: {shown: name}", "only in a check's text"},
		{"", `vary: {app: name}, setup: ["x ${ap}"]`, "${ap} is neither"},
		{"", "setup: [{each: [a]}]", "a group has each, run"},
		{"waive: [runs]", "view: xds", "runs is none of"},
		{"offLimits: [EnvoyArgs]", "view: xds", "PACKAGE.Function"},
	} {
		if _, err := loadExercise(1, test.top, test.fields); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %s: got %v, want %q", test.top, test.fields, err, test.want)
		}
	}
}
