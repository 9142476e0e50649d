package cmdtree

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/i18n"
)

// translateHelp translates what cobra adds to a command's help, which it does
// only once the help is asked for.
func translateHelp(cmd *cobra.Command) {
	cmd.SetUsageTemplate(strings.NewReplacer(
		"Usage:", i18n.T("Usage:"),
		"Examples:", i18n.T("Examples:"),
		"Available Commands:", i18n.T("Available Commands:"),
		"Additional Commands:", i18n.T("Additional Commands:"),
		"Global Flags:", i18n.T("Global Flags:"),
		"Flags:", i18n.T("Flags:"),
		`Use "{{.CommandPath}} [command] --help" for more information about a command.`,
		i18n.T(`Use "%s [command] --help" for more information about a command.`, "{{.CommandPath}}"),
	).Replace(cmd.UsageTemplate()))

	for _, sub := range cmd.Commands() {
		switch sub.Name() {
		case "help":
			sub.Short = i18n.T("Help about any command")
		case "completion":
			sub.Short = i18n.T("Generate the autocompletion script for the specified shell")
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		switch {
		case flag.Annotations[cobra.FlagSetByCobraAnnotation] == nil:
		case flag.Name == "help":
			flag.Usage = i18n.T("help for %s", cmd.Name())
		case flag.Name == "version":
			flag.Usage = i18n.T("version for %s", cmd.Name())
		}
	})
}
