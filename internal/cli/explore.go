package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/explore"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/teaching/report"
	"github.com/cplab/cplab/internal/ui/recording"
	"github.com/cplab/cplab/internal/ui/tui"
	"github.com/cplab/cplab/internal/ui/view"
)

const exploreExample = "cplab explore scenario.yaml -- ./bin/manager"

type exploreFlags struct {
	explore.Options
	asJSON bool
	junit  string
}

// deciding returns the flags that a schedule needs in order to go the same way again.
func (f exploreFlags) deciding() (flags []string) {
	if f.Local {
		flags = append(flags, "--cluster", "local")
	}
	if f.Quiet != explore.DefaultQuiet {
		flags = append(flags, "--quiet", f.Quiet.String())
	}
	if f.Patience != explore.DefaultPatience {
		flags = append(flags, "--patience", f.Patience.String())
	}
	return flags
}

func (a *app) exploreCommand() *cobra.Command {
	var f exploreFlags
	cmd := &cobra.Command{
		Use: "explore SCENARIO [flags] -- COMMAND...", Short: i18n.T("Try each fault at each point on your own controller"),
		Long: i18n.T(`Run a scenario on COMMAND undisturbed, and then again in a clean lab for each fault at
each point. It reports a run that ends in another state, never goes quiet, crashes,
breaks an expectation, or confirms a generation too early, and then exits 1.`),
		Example: "  " + exploreExample + "\n  cplab explore scenario.yaml --schedule s2-kill-update-kettles-blue -- ./bin/manager",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if cmd.ArgsLenAtDash() != 1 {
				return fault.Usage.Wrap(i18n.Errorf("give one scenario, then --, then the program's command, as in: %s", exploreExample))
			}
			if f.Jobs < 1 || f.Quiet <= 0 || f.Patience <= 0 || f.Budget < 0 {
				return fault.Usage.Wrap(i18n.Errorf("--jobs, --quiet and --patience must be above 0, and --budget must not be negative"))
			}
			scenario, err := explore.Load(args[0])
			if err != nil {
				return err
			}
			if f.Command, err = studied(args[1:], exploreExample); err != nil {
				return err
			}
			if a.cluster == workspace.ClusterKind {
				return fault.Usage.Wrap(i18n.Errorf("explore needs a clean cluster for each schedule, which kind is too slow for; use --cluster local"))
			}
			if err := a.chooseCluster(cmd.Context(), nil, true); err != nil {
				return err
			}
			// Such a cluster takes most of a core, and some hundreds of MB.
			if f.Local = a.labs().Local; f.Local && !cmd.Flags().Changed("jobs") {
				f.Jobs = max(f.Jobs/3, 1)
			}
			return a.explore(cmd.Context(), args[0], scenario, f)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.asJSON, "json", false, i18n.T("print JSON"))
	flags.StringVar(&f.junit, "junit", "", i18n.T("also write JUnit XML to `FILE`, with a case for each schedule"))
	flags.StringVar(&f.Only, "schedule", "", i18n.T("run only the schedule `ID`, and on a terminal step through it"))
	flags.BoolVar(&f.First, "first", false, i18n.T("stop at the first finding"))
	flags.DurationVar(&f.Budget, "budget", 0, i18n.T("begin no schedule after this `TIME`, such as 5m"))
	flags.IntVar(&f.Jobs, "jobs", explore.DefaultJobs(), i18n.T("how many schedules run at once"))
	flags.DurationVar(&f.Quiet, "quiet", explore.DefaultQuiet, i18n.T("the `TIME` of quiet that ends an undisturbed step"))
	flags.DurationVar(&f.Patience, "patience", explore.DefaultPatience, i18n.T("the `TIME` of quiet after which a wrong state counts as final"))
	return cmd
}

func (a *app) explore(ctx context.Context, name string, scenario *explore.Scenario, f exploreFlags) (err error) {
	var junit *os.File
	if f.junit != "" { // now, so that a bad path does not cost the whole run
		if junit, err = os.Create(f.junit); err != nil {
			return fault.Usage.Wrap(err)
		}
		defer junit.Close()
	}
	var progress atomic.Value
	progress.Store(i18n.T("learning what the program does undisturbed"))
	f.Progress = func(done, planned, findings int) {
		progress.Store(i18n.T("schedules: %d of %d, findings: %d", done, planned, findings))
	}
	began := time.Now()
	stop := a.showWork("explore", func() string { return progress.Load().(string) })
	found, err := explore.Explore(ctx, scenario, f.Options)
	if stop(); err != nil && found.Schedules == 0 {
		return err
	}
	if junit != nil {
		written := report.Write(junit, report.JUnit, []verdict.Report{asVerdict(name, found, time.Since(began))})
		err = errors.Join(err, fault.Environment.Wrap(errors.Join(written, junit.Close())))
	}
	if f.Only != "" && !f.asJSON && a.interactive() && err == nil {
		err = a.stepThrough(ctx, found)
	}
	if f.asJSON {
		err = errors.Join(err, printJSON(a, found))
	} else {
		a.print(explored(found, name, f, min(a.width(), 100), a.width()))
	}
	if err == nil && len(found.Findings) > 0 {
		return errReported
	}
	return err
}

// explored is the whole report, for a person.
func explored(found *explore.Report, name string, f exploreFlags, pictureWidth, width int) []string {
	var blocks [][]string
	for _, finding := range found.Findings {
		lines := draw.Wrap(finding.Message, width-2, draw.Plain)
		lines = append(lines, evidenceOf(finding, pictureWidth-2, width-2)...)
		if len(finding.Also) > 0 {
			lines = append(lines, draw.Wrap(i18n.T("The same showed in: %s", strings.Join(finding.Also, " ")), width-2, draw.Dim)...)
		}
		if f.Only == "" {
			words := slices.Concat([]string{"cplab", "explore", name}, f.deciding(), []string{"--schedule", finding.ID, "--"}, f.Command.Args)
			for i, word := range words {
				words[i] = shellQuote(word)
			}
			lines = append(lines, i18n.T("Next: %s", draw.Safe(strings.Join(words, " "))))
		}
		blocks = append(blocks, append([]string{draw.Bad("✗ "+draw.Safe(finding.ID)) + "  " + string(finding.Kind)}, draw.Indent("  ", lines)...))
	}
	return draw.Stack(append(blocks, summary(found, width))...)
}

func evidenceOf(finding explore.Finding, pictureWidth, width int) (lines []string) {
	for _, detail := range finding.Details {
		lines = append(lines, draw.Indent("  ", draw.Wrap(draw.Safe(detail), width-2, draw.Notable))...)
	}
	lines = append(lines, "", i18n.T("The schedule, after the setup:"))
	for _, command := range finding.Schedule {
		lines = append(lines, "  "+draw.Code(draw.Safe(command)))
	}
	return slices.Concat(lines, []string{""}, view.Schedule(finding.Events, pictureWidth), []string{""})
}

func summary(found *explore.Report, width int) (lines []string) {
	notes, passed := slices.Clone(found.Notes), 0
	if len(found.Masked) > 0 {
		notes = append(notes, i18n.T("Not compared, since they differ even with no fault: %s", strings.Join(found.Masked, ", ")))
	}
	alike := func(id string) bool {
		return slices.ContainsFunc(found.Findings, func(f explore.Finding) bool { return slices.Contains(f.Also, id) })
	}
	for _, result := range found.Results {
		if result.Status == verdict.Passed {
			passed++
		} else if result.Status == verdict.Skipped && result.Seconds > 0 && !alike(result.ID) {
			notes = append(notes, i18n.T("Not judged: %s, since %s", result.ID, result.Reason))
		}
	}
	if left := found.Planned - found.Schedules; left > 0 {
		notes = append(notes, i18n.T("Schedules that were not run, and so are not checked: %d.", left))
	}
	for _, note := range notes {
		lines = append(lines, draw.Wrap(draw.Safe(note), width, draw.Dim)...)
	}
	mark, style := draw.Mark(len(found.Findings) == 0)
	if len(found.Findings) == 0 && passed < found.Planned {
		mark, style = "-", draw.Notable
	}
	return append(lines, style(mark+" "+i18n.T("Findings: %d. Schedules passed: %d of %d.", len(found.Findings), passed, found.Planned)))
}

// asVerdict has a check for each schedule.
func asVerdict(name string, found *explore.Report, elapsed time.Duration) verdict.Report {
	lesson := verdict.Lesson{ID: name, Elapsed: elapsed}
	whole := verdict.Report{Workspace: name, Notes: found.Notes, MaxScore: float64(found.Planned)}
	for _, result := range found.Results {
		check := verdict.Check{Name: result.ID, Status: result.Status, Message: result.Reason}
		if i := slices.IndexFunc(found.Findings, func(f explore.Finding) bool { return f.ID == result.ID }); i >= 0 {
			check.Message = ansi.Strip(strings.Join(append([]string{found.Findings[i].Message}, evidenceOf(found.Findings[i], 100, 1000)...), "\n"))
		}
		if lesson.Checks = append(lesson.Checks, check); result.Status == verdict.Passed {
			whole.Score++
		}
	}
	whole.Lessons = []verdict.Lesson{lesson}
	return whole
}

// stepThrough shows the lab after each command of a schedule, in both directions.
func (a *app) stepThrough(ctx context.Context, found *explore.Report) error {
	var moments []recording.Moment
	for i, moment := range found.Moments {
		shown := page.Page{
			ID: fmt.Sprint(i), Kind: page.See, Lesson: found.Results[0].ID, Chosen: -1,
			View: view.Program, Views: []string{view.Log, "objects", "writes"}, Headline: literal(": " + moment.Command),
		}
		if i == len(found.Moments)-1 {
			shown.Caption = literal(cmp.Or(found.Results[0].Reason, i18n.T("This schedule passed.")))
			for _, finding := range found.Findings {
				shown.Caption, shown.Headline = "", literal(finding.Message)
				for _, detail := range finding.Details {
					shown.Caption += "- " + literal(detail) + "\n"
				}
			}
		}
		moments = append(moments, recording.Moment{Page: shown, State: moment.State})
	}
	recorded, err := recording.Of(moments, found.Detail)
	if err != nil {
		return err
	}
	player := recorded.Play()
	return tui.Run(ctx, tui.Options{Lab: player, Tutor: player}, a.In, a.Out)
}

// literal keeps a text from being read as Markdown.
func literal(text string) string {
	return "`` " + strings.ReplaceAll(draw.Safe(text), "``", "` `") + " ``"
}
