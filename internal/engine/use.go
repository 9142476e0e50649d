package engine

import (
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/model/state"
)

// Use is one run, completion or reading of the lab's commands.
type Use struct {
	// Files are those that the command may name.
	Files Files

	lab      *Lab
	withhold *discretion
}

// State returns the lab's state, which is empty if the lab has not started.
func (u Use) State() *state.State { return u.lab.State() }

// Names lists the words that an argument could be.
type Names func(*state.State) []string

// KeysOf lists the keys of one of the state's maps.
func KeysOf[V any](pick func(*state.State) map[string]V) Names {
	return func(s *state.State) []string { return slices.Sorted(maps.Keys(pick(s))) }
}

// FileNames is the Names of the files.
func (u Use) FileNames(*state.State) []string { return u.Files.Names() }

// Completes offers the nth list for the nth argument, and the last for any after.
func (u Use) Completes(lists ...Names) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if list := lists[min(len(args), len(lists)-1)]; list != nil {
			return list(u.State()), cobra.ShellCompDirectiveNoFileComp
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// Each runs act on every argument, and reports every failure.
func Each(args []string, act func(string) error) error {
	var failures []error
	for _, arg := range args {
		failures = append(failures, act(arg))
	}
	return errors.Join(failures...)
}

// Annotations on a command or on its group. The innermost counts.
const (
	needsPart   = "needs"
	readsOnly   = "readonly"
	takesValues = "values"
)

// Needs marks commands that cannot run in a lab without the named part.
func Needs(part string, commands ...*cobra.Command) []*cobra.Command {
	for _, cmd := range commands {
		annotate(cmd, needsPart, part)
	}
	return commands
}

// ReadOnly marks a command that changes nothing, so that it does not disturb a lesson.
func ReadOnly(cmd *cobra.Command) *cobra.Command {
	annotate(cmd, readsOnly, "true")
	return cmd
}

func annotate(cmd *cobra.Command, key, value string) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[key] = value
}

func annotation(cmd *cobra.Command, key string) string {
	for ; cmd != nil; cmd = cmd.Parent() {
		if value, ok := cmd.Annotations[key]; ok {
			return value
		}
	}
	return ""
}
