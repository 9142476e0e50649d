package grade

import (
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/verdict"
)

func TestOffLimits(t *testing.T) {
	const lab = `"` + labPath + `controller"; `
	lesson := &course.Lesson{OffLimits: []string{"controller.EnvoyArgs", "controller.Controller.ApplyDeployment"}}
	for _, test := range []struct{ name, source, want string }{
		{"a call", `import ` + lab + `var _ = controller.EnvoyArgs("")`, "EnvoyArgs"},
		{"an alias, and a value", `import c ` + lab + `var f = c.EnvoyArgs`, "EnvoyArgs"},
		{"a dot import", `import . ` + lab + `var f = EnvoyArgs`, "EnvoyArgs"},
		{"a method value", `import ` + lab + `func f(c *controller.Controller) { _ = c.ApplyDeployment }`, "ApplyDeployment"},
		{"a method expression", `import ` + lab + `var f = (*controller.Controller).ApplyDeployment`, "ApplyDeployment"},
		{"embedding", `import ` + lab + `type mine struct{ *controller.Controller }; func f(m mine) { m.ApplyDeployment() }`, "ApplyDeployment"},
		{"an interface", `func f(c interface{ ApplyDeployment() }) { c.ApplyDeployment() }`, "ApplyDeployment"},
		{"the answer's own function", `import ` + lab + `func EnvoyArgs() { EnvoyArgs(); _ = controller.DefaultImage }`, ""},
		{"the answer's own method", `type mine struct{}; func (mine) ApplyDeployment() {}; func f() { mine{}.ApplyDeployment() }`, ""},
		{"another package", `import "example.test/controller"; var f = controller.EnvoyArgs`, ""},
		{"a comment and a string", `var s = "controller.EnvoyArgs" // controller.EnvoyArgs`, ""},
	} {
		got := offLimits(lesson, course.Files{"sub/a.go": []byte("package exercise\n" + test.source)})
		if (got == "") != (test.want == "") || got != "" && (!strings.Contains(got, test.want) || !strings.HasPrefix(got, "sub/a.go:2")) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestExerciseIsAllOrNothing(t *testing.T) {
	lesson := &course.Lesson{Steps: []course.Step{{Exercise: true}}}
	for status, want := range map[verdict.Status]float64{verdict.Passed: course.ExercisePoints, verdict.Failed: 0, verdict.Error: 0} {
		checks := []verdict.Check{{Name: verdict.CheckRuns, Status: verdict.Passed}, {Name: verdict.CheckHandlesErrors, Status: status}}
		if got := Score(Attempt{Lesson: lesson}, checks); got.Score != want || got.Status != status {
			t.Errorf("with a check that is %s: %+v", status, got)
		}
	}
}
