package grade

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/explore"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/verdict"
)

// judgeProject judges each stage in a clean lab, up to the first that fails.
func (g Grader) judgeProject(ctx context.Context, slot *session.Session, s *script.Script, files course.Files) (all []verdict.Check, outcome script.Outcome, err error) {
	const common = 2 // every stage's first checks are compiles and runs
	all = make([]verdict.Check, common)
	stages, stopped := s.Stages(), false
	for i, stage := range stages {
		if g.LastStageOnly && i < len(stages)-1 {
			continue
		}
		checks := append(slices.Clone(all[:common]), notReached(stage.Checks())...)
		if !stopped {
			place := i18n.T("checking stage %d, %s", i+1, stage.ID)
			g.tell(place)
			if checks, outcome, err = g.judgeStage(ctx, slot, s.Through(stage.ID), files, place); err != nil {
				return nil, script.Outcome{}, err
			}
			for j, check := range checks[:common] {
				if check.Status == verdict.Failed || check.Status == verdict.Error {
					checks[j].Stage = stage.ID
				}
			}
			_, stopped = verdict.FirstProblem(checks)
		}
		copy(all, checks[:common])
		for _, check := range checks[common:] {
			check.Stage = stage.ID
			all = append(all, check)
		}
	}
	return all, outcome, nil
}

func (g Grader) tell(progress string) {
	if g.Progress != nil {
		g.Progress(progress)
	}
}

// judgeStage judges the last stage of s.
func (g Grader) judgeStage(ctx context.Context, slot *session.Session, s *script.Script, files course.Files, place string) ([]verdict.Check, script.Outcome, error) {
	checks, outcome, err := g.judge(ctx, slot, s, files)
	stage := s.Exercise()
	if _, failed := verdict.FirstProblem(checks); failed || err != nil || stage.Explore == "" {
		return checks, outcome, err
	}
	explored := &checks[len(checks)-1]
	report, err := g.explore(ctx, s, files, place)
	switch {
	case ctx.Err() != nil:
		return nil, script.Outcome{}, context.Cause(ctx)
	case err != nil:
		explored.Status, explored.Message = statusFor(err), err.Error()
	default:
		*explored = explorationCheck(s, outcome, report)
	}
	return checks, outcome, nil
}

func (g Grader) explore(ctx context.Context, s *script.Script, files course.Files, place string) (*explore.Report, error) {
	stage := s.Draw(files)
	named := map[string]engine.File{}
	for name, content := range s.Fixtures.With(files).With(s.Given) {
		named[name] = engine.File{Path: name, Data: []byte(stage.Run[0].Values.Fill(string(content)))}
	}
	scenario, err := explore.Compile(s.ID, explore.Workload{Setup: stage.Setup, Steps: stage.Run}, engine.Files{Lesson: named})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", script.ErrLesson, err)
	}
	executable, err := g.Labs.Program(ctx, s.Lesson, files)
	if err != nil {
		return nil, err
	}
	return explore.Explore(ctx, scenario, explore.Options{
		Command: executable.Command(), Patience: stage.Idle(), First: true,
		Progress: func(done, planned, _ int) { g.tell(i18n.T("%s: schedule %d of %d", place, done, planned)) },
	})
}

func explorationCheck(s *script.Script, undisturbed script.Outcome, report *explore.Report) verdict.Check {
	check := verdict.Check{Name: s.Exercise().Explore, Status: verdict.Failed}
	var observed []string
	unjudged := slices.DeleteFunc(slices.Clone(report.Results), func(r explore.Result) bool { return r.Status == verdict.Passed })
	switch {
	case len(report.Findings) > 0:
		finding := report.Findings[0]
		check.Expected, check.Events, check.Diagram = finding.ID, finding.Schedule, finding.Events
		observed = append(observed, finding.Message)
		for _, detail := range finding.Details {
			observed = append(observed, script.Code(detail))
		}
	case len(unjudged) > report.Planned/2: // to judge nothing would be an easy way to find nothing
		observed = append(observed, i18n.T("%d of %d schedules could not be judged, such as %s: %s", len(unjudged), report.Planned, unjudged[0].ID, unjudged[0].Reason))
	default:
		return verdict.Check{Name: check.Name, Status: verdict.Passed}
	}
	section := s.Fill(s.Texts.Local().Section(course.SectionCheck, check.Name), undisturbed.State)
	check.Message = message(section.Headline, observed, section.Body)
	return check
}

// unfit says why a project's files are no program to check, or returns nil.
func unfit(lesson *course.Lesson, files course.Files) error {
	if files.Equal(lesson.Starter) {
		return i18n.Errorf("this project is not begun; write its first stage in %s, and save", path.Join(lesson.Dir(), course.MainFile))
	}
	// A file that does not parse is the compiler's to report.
	if file, err := parser.ParseFile(token.NewFileSet(), "", files[course.MainFile], parser.PackageClauseOnly); err == nil && file.Name.Name != "main" {
		return i18n.Errorf("%s must begin with: package main", path.Join(lesson.Dir(), course.MainFile))
	}
	return nil
}

// importsLab says where a project imports from lab/, or returns "".
func importsLab(files course.Files) string {
	for _, name := range files.Names() {
		file, err := parser.ParseFile(token.NewFileSet(), name, files[name], parser.ImportsOnly)
		if err != nil || path.Ext(name) != ".go" {
			continue
		}
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); strings.HasPrefix(imported+"/", labPath) {
				return i18n.T("%s imports %s, and a project uses nothing from lab/", name, script.Code(imported)) +
					"\n" + i18n.T("Build on the real libraries alone, so that the program can leave the course.")
			}
		}
	}
	return ""
}

// Earned is the part of its marks, from 0 to 1, that a lesson's exercise has earned.
func Earned(lesson *course.Lesson, checks []verdict.Check) float64 {
	if !lesson.Project || len(lesson.Terms.Shares) > 0 || verdict.Overall(checks) == verdict.Error {
		return Credit(lesson.Terms, checks)
	}
	return float64(course.PointsOf(lesson.Finished(checks))) / float64(lesson.ExercisePoints())
}
