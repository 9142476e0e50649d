package engine

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Annotations on a command or on its group.
const (
	needsPart   = "needs"    // the part without which it cannot run
	readsOnly   = "readonly" // it changes nothing, so the lesson is not disturbed
	takesValues = "values"   // its arguments may be a Secret's values
)

// vocabulary builds the commands for one use, since cobra's flags keep their values.
type vocabulary struct {
	*Lab     // nil when the tree is only read
	files    Files
	withhold *discretion // nil unless a command is being run
}

func (v vocabulary) tree() *cobra.Command {
	root := cmdtree.Group("", i18n.T("Lab commands"), slices.Concat(v.xdsVocabulary(), v.objectVocabulary(), v.informerVocabulary(), v.loopVocabulary(), v.gatewayVocabulary())...)
	root.AddCommand(v.codeCommands(), readOnly(v.whyCommand()), readOnly(v.showCommand()))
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

func annotate(cmd *cobra.Command, key, value string) *cobra.Command {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[key] = value
	return cmd
}

func needs(part string, commands ...*cobra.Command) []*cobra.Command {
	for _, cmd := range commands {
		annotate(cmd, needsPart, part)
	}
	return commands
}

func readOnly(cmd *cobra.Command) *cobra.Command { return annotate(cmd, readsOnly, "true") }

func annotation(cmd *cobra.Command, key string) string {
	for ; cmd != nil; cmd = cmd.Parent() {
		if value, ok := cmd.Annotations[key]; ok {
			return value
		}
	}
	return ""
}

// Commands returns the vocabulary's tree, to read and not to run.
func Commands() *cobra.Command { return vocabulary{}.tree() }

// Split cuts a line into arguments, with a shell's quoting.
func Split(line string) ([]string, error) {
	args, err := shlex.Split(line)
	if err != nil {
		return nil, fault.Usage.Wrap(i18n.Errorf("a quote is not closed in: %s", line))
	}
	return args, nil
}

// Validate reports what would be wrong with a command in any lab.
func Validate(args []string) error {
	cmd, rest, err := Commands().Find(args)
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
func (r *Lab) Do(ctx context.Context, args []string, files Files) (string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(r.closing, func() { cancel(context.Cause(r.closing)) })()
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if r.closing.Err() != nil {
		return "", context.Cause(r.closing)
	}

	var output bytes.Buffer
	var withhold discretion
	root := vocabulary{Lab: r, files: files, withhold: &withhold}.tree()
	line, acted := withhold.line(root, args), false
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	root.SetOut(&output)
	root.SetErr(&output)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.HasSubCommands() || cmd.Name() == "help" {
			return nil
		}
		if part := annotation(cmd, needsPart); part != "" && !r.has(part) {
			return i18n.Errorf("this lab has no %s part; it has: %s", part, strings.Join(r.options.Parts, ", "))
		}
		if acted = annotation(cmd, readsOnly) == ""; acted {
			r.Store.Emit(state.Event{Source: state.SourceLab, Kind: "command", Summary: line}, nil)
		}
		return nil
	}
	err := root.ExecuteContext(ctx)
	if acted && fault.KindOf(err) == fault.Failed {
		r.acted.Add(1)
		if unsettled := r.Settle(ctx); err == nil {
			err = unsettled
		}
	}
	if err != nil && r.closing.Err() != nil {
		err = context.Cause(r.closing)
	}
	r.Store.Update(func() { r.command = withhold.command(line, output.String(), err) })
	return output.String(), err
}

// Actions counts what has been done to the lab: commands, and kubectl's writes.
func (r *Lab) Actions() int { return int(r.acted.Load()) + r.State().API.Writes["kubectl"] }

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
func (r *Lab) Complete(args []string, files Files) []string {
	var output bytes.Buffer
	root := vocabulary{Lab: r, files: files}.tree()
	for _, cmd := range root.Commands() {
		part := annotation(cmd, needsPart)
		cmd.Hidden = part != "" && !r.has(part)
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

// names lists the words that an argument could be.
type names func(*state.State) []string

func keysOf[V any](pick func(*state.State) map[string]V) names {
	return func(s *state.State) []string { return slices.Sorted(maps.Keys(pick(s))) }
}

// completes offers the nth list for the nth argument, and the last for any after.
func (v vocabulary) completes(lists ...names) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		list := lists[min(len(args), len(lists)-1)]
		if v.Lab == nil || list == nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return list(v.State()), cobra.ShellCompDirectiveNoFileComp
	}
}

func (v vocabulary) fileNames(*state.State) []string { return v.files.Names() }

// each runs act on every argument, and reports every failure.
func each(args []string, act func(string) error) error {
	var failures []error
	for _, arg := range args {
		failures = append(failures, act(arg))
	}
	return errors.Join(failures...)
}
