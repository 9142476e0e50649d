package engine

import (
	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/why"
)

func (u Use) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show FILE", Short: i18n.T("Print a file, such as one that the lesson publishes"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: u.Completes(u.FileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := u.Files.Read(args[0])
			if u.Typed() { // it may be any file, such as a key
				u.WithholdOutput()
			}
			cmd.Print(string(textfile.Normalize(file.Data)))
			return err
		},
	}
}

func (u Use) whyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "why [NODE | KIND/NAME | KEY]", Short: i18n.T("Say why something is waiting, rejecting or stale"),
		Args: cobra.MaximumNArgs(1), ValidArgsFunction: u.Completes(why.Subjects, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, m := range u.lab.members {
				if part, ok := m.Part.(Inquirer); ok {
					part.Inquire(cmd.Context())
				}
			}
			answer, err := why.Answer(u.State(), args...)
			cmd.Print(answer)
			return err
		},
	}
}
