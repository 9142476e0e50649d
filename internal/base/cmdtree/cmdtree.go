// Package cmdtree is what cplab's two cobra trees, the command line and the lab's
// vocabulary, have in common: their help, and how they report being misused.
package cmdtree

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Group returns a command that only holds others.
func Group(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use: name, Short: short, Args: NoUnknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		// A misspelt command is then reported, rather than the flags meant for it.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	group.AddCommand(commands...)
	return group
}

// NoUnknownCommand refuses an argument to a command that takes only subcommands.
func NoUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	return fault.Unknown(i18n.T("command"), args[0], names)
}

// Finish makes every misuse of the tree a fault.Usage error that names the next step,
// and puts its help in the current language.
func Finish(root *cobra.Command) *cobra.Command {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	markArgErrors(root)
	help := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		translateHelp(cmd)
		help(cmd, args)
	})
	return root
}

// Choice adds a string flag that takes one of a few values, and completes them.
// value holds the default.
func Choice(cmd *cobra.Command, flags *pflag.FlagSet, value *string, name, usage string, choices ...string) {
	BareChoice(flags, value, name, usage, choices...)
	completeChoice(cmd, flags.Lookup(name))
}

// BareChoice is Choice without the completion, which cobra keeps for the life of the
// process. It is for a tree that is built again and again.
func BareChoice(flags *pflag.FlagSet, value *string, name, usage string, choices ...string) {
	flags.Var(&choice{value: value, choices: choices}, name, usage+": "+strings.Join(choices, ", "))
}

// CompleteChoices adds the completion to each of cmd's bare choices.
func CompleteChoices(cmd *cobra.Command) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { completeChoice(cmd, flag) })
}

func completeChoice(cmd *cobra.Command, flag *pflag.Flag) {
	if c, ok := flag.Value.(*choice); ok {
		// This fails only for a flag that is missing or registered twice.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(c.choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

type choice struct {
	value   *string
	choices []string
}

func (c *choice) String() string { return *c.value }
func (*choice) Type() string     { return "string" }

func (c *choice) Set(value string) error {
	i := slices.IndexFunc(c.choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if i < 0 {
		return fault.Unknown(i18n.T("value"), value, c.choices)
	}
	*c.value = c.choices[i]
	return nil
}
