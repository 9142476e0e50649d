package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cplab/cplab/internal/engine/session"
)

const commandsIntro = `# Lab commands

These are the same in a lesson's script, at the TUI's prompt and after ` + "`cplab do`" + `. Each returns once the lab has
settled. A file is looked for in your folder, and then among the lesson's or the chapter's.
`

func describeCommands() string {
	var page strings.Builder
	page.WriteString(commandsIntro)
	for _, group := range session.Commands().Commands() {
		fmt.Fprintf(&page, "\n## %s\n\n", group.Name())
		if group.HasSubCommands() {
			fmt.Fprintf(&page, "%s.\n\n", group.Short)
		}
		describeCommand(&page, group)
	}
	return page.String()
}

func describeCommand(page *strings.Builder, cmd *cobra.Command) {
	if cmd.HasSubCommands() {
		for _, sub := range cmd.Commands() {
			describeCommand(page, sub)
		}
		return
	}
	fmt.Fprintf(page, "- `%s`: %s.\n", strings.TrimSpace(strings.TrimSuffix(cmd.UseLine(), " [flags]")), cmd.Short)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		_, usage := pflag.UnquoteUsage(flag)
		if !strings.Contains(" false 0 0s [] ", " "+flag.DefValue+" ") && flag.DefValue != "" {
			usage += fmt.Sprintf(" (default `%s`)", flag.DefValue)
		}
		fmt.Fprintf(page, "  - `--%s`: %s\n", flag.Name, usage)
	})
	for example := range strings.Lines(cmd.Example) {
		fmt.Fprintf(page, "  - For example: `%s`\n", strings.TrimSpace(example))
	}
}
