package cmdtree

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// helpWidth fits a terminal of 80 columns, inside the TUI's margins too.
const helpWidth = 78

func init() { cobra.AddTemplateFunc("describeFlags", describeFlags) }

// describeFlags is a table of flags in the current language. pflag's own has English defaults,
// and wraps by bytes, so that it finds no place to break Chinese.
func describeFlags(flags *pflag.FlagSet) string {
	var names, usages []string
	widest := 0
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		name := "      --" + flag.Name
		if flag.Shorthand != "" {
			name = "  -" + flag.Shorthand + ", --" + flag.Name
		}
		value, usage := pflag.UnquoteUsage(flag)
		if value != "" {
			name += " " + value
		}
		if !slices.Contains([]string{"", "0", "0s", "false", "[]"}, flag.DefValue) {
			usage = i18n.T("%s (default: %s)", usage, flag.DefValue)
		}
		names, usages, widest = append(names, name), append(usages, usage), max(widest, draw.Width(name))
	})
	var table strings.Builder
	for i, name := range names {
		name += strings.Repeat(" ", widest+3-draw.Width(name))
		table.WriteString(strings.Join(draw.Indent(name, draw.Wrap(usages[i], helpWidth-draw.Width(name), draw.Plain)), "\n") + "\n")
	}
	return table.String()
}

// translateHelp translates what cobra adds to a command's help, which it does
// only once the help is asked for.
func translateHelp(cmd *cobra.Command) {
	cmd.SetUsageTemplate(strings.NewReplacer(
		"Flags.FlagUsages", "Flags | describeFlags",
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
