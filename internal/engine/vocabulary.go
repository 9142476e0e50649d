package engine

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

func (l *Lab) tree(files Files, withhold *discretion) *cobra.Command {
	use := Use{Files: files, lab: l, withhold: withhold}
	root := cmdtree.Group("", i18n.T("Lab commands"), ReadOnly(use.whyCommand()), ReadOnly(use.showCommand()),
		ReadOnly(use.filesCommand()), ReadOnly(use.editCommand()))
	for _, part := range l.offered {
		for _, cmd := range part.Commands(use) {
			// A later part may add to an earlier one's group.
			if i := slices.IndexFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == cmd.Name() }); i >= 0 {
				root.Commands()[i].AddCommand(cmd.Commands()...)
			} else {
				root.AddCommand(cmd)
			}
		}
	}
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetUsageTemplate(usageTemplate)
	return cmdtree.Finish(root)
}

const usageTemplate = `{{if not .HasAvailableSubCommands}}Usage:{{.UseLine}}
{{end}}{{if .HasExample}}
{{.Example}}
{{end}}{{range .Commands}}{{if .IsAvailableCommand}}  {{rpad .Name .NamePadding}} {{.Short}}
{{end}}{{end}}{{if not .HasAvailableSubCommands}}
{{.LocalFlags.FlagUsages}}{{end}}`

// Commands returns the vocabulary's tree, to read and not to run.
func (l *Lab) Commands() *cobra.Command { return l.tree(Files{}, &discretion{}) }

// Split cuts a line into arguments, with a shell's quoting.
func Split(line string) ([]string, error) {
	args, err := shlex.Split(line)
	if err != nil {
		return nil, fault.Usage.Wrap(i18n.Errorf("a quote is not closed in: %s", line))
	}
	return args, nil
}

// Validate reports what would be wrong with a command in any lab.
func (l *Lab) Validate(args []string) error {
	cmd, rest, err := l.Commands().Find(args)
	if err != nil {
		return fault.Usage.Wrap(err)
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return cmd.FlagErrorFunc()(cmd, err)
	}
	if err := cmd.ValidateArgs(cmd.Flags().Args()); err != nil || !cmd.HasSubCommands() {
		return err
	}
	return fault.Usage.Wrap(i18n.Errorf("%q is a group of commands; name one of them", strings.Join(args, " ")))
}

// Do runs a command, waits for the lab to settle, and returns what the command printed.
func (l *Lab) Do(ctx context.Context, args []string, files Files) (string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(l.closing, func() { cancel(context.Cause(l.closing)) })()
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if l.closing.Err() != nil {
		return "", context.Cause(l.closing)
	}

	var withhold discretion
	root := l.tree(files, &withhold)
	l.leadHelp(root)
	line, acted := withhold.line(root, args), false
	output, err := execute(ctx, root, args, func(cmd *cobra.Command) error {
		if topic := cmd.Flags().Args(); cmd.Name() == "help" && len(topic) > 0 {
			if found, _, _ := root.Find(topic); found == root {
				return fault.Usage.Wrap(i18n.Errorf("there is no command %s; type help to list them", topic[0]))
			}
		}
		if cmd.HasSubCommands() || cmd.Name() == "help" {
			return nil
		}
		if l.lacks(cmd) {
			return i18n.Errorf("this lab has no %s part; it has: %s", annotation(cmd, needsPart), strings.Join(l.names, ", "))
		}
		if acted = annotation(cmd, readsOnly) == ""; acted {
			l.Store.Emit(state.Event{Source: state.SourceLab, Kind: "command", Summary: line}, nil)
		}
		return nil
	})
	if acted && fault.KindOf(err) == fault.Failed {
		l.acted.Add(1)
		if unsettled := l.Settle(ctx); err == nil {
			err = unsettled
		}
	}
	if err != nil && l.closing.Err() != nil {
		err = context.Cause(l.closing)
	}
	l.Store.For(state.ShareLab).Update(func() { l.command = withhold.command(line, output, err) })
	if ctx.Err() == nil {
		l.judgeConditions()
	}
	return output, err
}

// Actions counts what has been done to the lab: commands, and kubectl's writes.
func (l *Lab) Actions() int { return int(l.acted.Load()) + l.State().API.Writes["kubectl"] }

func join(args []string) string {
	quoted := slices.Clone(args)
	for i, arg := range quoted {
		if arg == "" || strings.ContainsAny(arg, " \"\t\n") {
			quoted[i] = "'" + arg + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Complete lists what the last of args, which may be empty, could become.
func (l *Lab) Complete(args []string, files Files) []string {
	var output bytes.Buffer
	root := l.tree(files, &discretion{})
	for _, cmd := range root.Commands() {
		cmd.Hidden = l.lacks(cmd)
	}
	if cmd, _, err := root.Find(args); err == nil {
		cmdtree.CompleteChoices(cmd)
	}
	root.SetArgs(append([]string{cobra.ShellCompNoDescRequestCmd}, args...))
	root.SetOut(&output)
	root.SetErr(&bytes.Buffer{})
	if len(args) == 0 || root.Execute() != nil {
		return nil
	}
	return slices.DeleteFunc(strings.Fields(output.String()), func(word string) bool {
		return strings.HasPrefix(word, ":") || !strings.HasPrefix(word, args[len(args)-1])
	})
}

// Play runs commands from within one that has the turn, and lets the lab settle after each. They
// can name no file and no command of the caller's own part, and are not announced on the timeline.
func (l *Lab) Play(ctx context.Context, ownPart string, lines ...string) error {
	for _, line := range lines {
		args, err := Split(line)
		if err != nil {
			return err
		}
		_, err = execute(ctx, l.Commands(), args, func(cmd *cobra.Command) error {
			if part := annotation(cmd, needsPart); part == ownPart || l.lacks(cmd) {
				return i18n.Errorf("%s cannot be used here", strings.TrimSpace(cmd.CommandPath()))
			}
			return nil
		})
		if err == nil {
			err = l.Settle(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// execute runs a command, if admit lets it, and returns what it printed.
func execute(ctx context.Context, root *cobra.Command, args []string, admit func(*cobra.Command) error) (string, error) {
	var output bytes.Buffer
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	root.SetOut(&output)
	root.SetErr(&output)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return admit(cmd) }
	err := root.ExecuteContext(ctx)
	return output.String(), err
}

// lacks reports whether a command needs a part that the lab does not have.
func (l *Lab) lacks(cmd *cobra.Command) bool {
	part := annotation(cmd, needsPart)
	return part != "" && !l.Has(part)
}
