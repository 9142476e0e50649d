package cmdtree

import (
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
)

// helpWidth fits a terminal of 80 columns, inside the TUI's margins too.
const helpWidth = 78

var flagLine = regexp.MustCompile(`^(\s+\S.*?\s{3,})(.*?)(?: \(default "?(\S*?)"?\))?$`)

func init() { cobra.AddTemplateFunc("describeFlags", describeFlags) }

// describeFlags is pflag's table, wrapped, with its defaults in the current language.
// pflag's own wrapping counts bytes, and finds no place to break Chinese.
func describeFlags(flags *pflag.FlagSet) string {
	var table strings.Builder
	for line := range strings.Lines(flags.FlagUsages()) {
		parts := flagLine.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
		if parts == nil {
			table.WriteString(line)
			continue
		}
		name, usage, preset := parts[1], parts[2], parts[3]
		if preset != "" && preset != "[]" { // pflag takes an empty map for a default
			usage = i18n.T("%s (default: %s)", usage, preset)
		}
		table.WriteString(strings.Join(draw.Indent(name, draw.Wrap(usage, helpWidth-draw.Width(name), draw.Plain)), "\n") + "\n")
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
