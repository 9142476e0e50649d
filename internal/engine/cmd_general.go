package engine

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/model/why"
)

func (u Use) showCommand() *cobra.Command {
	return &cobra.Command{
		Use: "show FILE", Short: i18n.T("Print a file, such as one that the lesson publishes"),
		Args: cmdtree.Exactly(1), ValidArgsFunction: u.Completes(u.FileNames, nil),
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
		Args: cmdtree.AtMost(1), ValidArgsFunction: u.Completes(why.Subjects, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			for _, m := range u.lab.members {
				if part, ok := m.Part.(Inquirer); ok {
					part.Inquire(cmd.Context(), args)
				}
			}
			answer, err := why.Answer(u.State(), args...)
			cmd.Print(answer)
			return err
		},
	}
}

func (u Use) filesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "files", Short: i18n.T("List the files that commands can name"), Args: cmdtree.Exactly(0),
		Run: func(cmd *cobra.Command, _ []string) {
			if u.Typed() { // the caller's folder is their own business
				u.WithholdOutput()
			}
			cmd.Println(strings.Join(u.Files.listing(), "\n"))
		},
	}
}

func (u Use) editCommand() *cobra.Command {
	return &cobra.Command{
		Use: "edit FILE", Short: i18n.T("Copy a file to your folder as my-FILE; the TUI opens it in $EDITOR"),
		Args: cmdtree.Exactly(1), ValidArgsFunction: u.Completes(u.FileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			name, err := u.Files.scratchCopy(args[0])
			if err == nil {
				cmd.Println(name)
			}
			return err
		},
	}
}
