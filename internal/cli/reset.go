package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
)

func (a *app) resetCommand() *cobra.Command {
	var undo, list bool
	var number int
	cmd := &cobra.Command{
		Use: "reset ID", Short: i18n.T("Restore a lesson's starter, keeping a backup"),
		Example: `  cplab reset xds/unchanged-version
  cplab reset xds/unchanged-version --undo
  cplab reset xds/unchanged-version --list
  cplab reset xds/unchanged-version --to 1`,
		Args: cmdtree.Exactly(1), ValidArgsFunction: completeFirst(a.lessonIDs),
		RunE: func(cmd *cobra.Command, args []string) error {
			chosen := cmd.Flags().Changed("to")
			if list && chosen {
				return fault.Usage.Wrap(i18n.Errorf("give --list or --to, not both"))
			}
			w, lesson, err := a.lesson(args[0])
			var backup string
			switch {
			case err != nil:
				return err
			case list:
				return a.printBackups(w, lesson)
			case chosen:
				backup, err = w.Restore(lesson, number)
			case undo:
				number, backup, err = w.Undo(lesson)
			default:
				backup, err = w.Reset(lesson)
				return a.printReplaced(w, i18n.T("%s is back at its starter.", lesson.ID), backup, err)
			}
			return a.printReplaced(w, i18n.T("%s is as it was in backup %d. For the others: cplab reset %[1]s --list", lesson.ID, number), backup, err)
		},
	}
	cmd.Flags().BoolVar(&undo, "undo", false, i18n.T("restore the latest backup instead, keeping a backup of what is there"))
	cmd.Flags().BoolVar(&list, "list", false, i18n.T("change nothing, but list the backups"))
	cmd.Flags().IntVar(&number, "to", 0, i18n.T("restore backup `N` instead, keeping a backup of what is there"))
	return cmd
}

// printReplaced names the backup even after a failure, and returns err.
func (a *app) printReplaced(w *workspace.Workspace, done, backup string, err error) error {
	if err == nil {
		fmt.Fprintln(a.Out, done)
	}
	if backup != "" {
		fmt.Fprintln(a.Out, i18n.T("What you had is kept in %s", w.Path(backup)))
	}
	return err
}

func (a *app) printBackups(w *workspace.Workspace, lesson *course.Lesson) error {
	backups, err := w.Backups(lesson)
	if err != nil {
		return err
	}
	rows := [][]string{{i18n.T("Backup"), i18n.T("Made"), i18n.T("Answers"), i18n.T("Files")}}
	for _, backup := range backups {
		answers := fmt.Sprintf("%d/%d", len(backup.Answers), len(lesson.Questions))
		rows = append(rows, []string{strconv.Itoa(backup.Number), backup.Made.Local().Format(time.DateTime), answers, draw.Safe(describeBackup(backup, lesson))})
	}
	a.print(draw.Table(a.width(), rows...))
	fmt.Fprintln(a.Out, i18n.T("To restore one: cplab reset %s --to N", lesson.ID))
	return nil
}

func describeBackup(backup workspace.Backup, lesson *course.Lesson) string {
	switch {
	case backup.Err != nil:
		return i18n.T("unreadable: %s", backup.Err)
	case len(backup.Files) == 0:
		return "-"
	case backup.Holds(lesson.Starter):
		return i18n.T("as in the starter")
	case backup.Holds(lesson.Reference):
		return i18n.T("as in the reference")
	}
	edited := slices.DeleteFunc(backup.Files.Names(), func(name string) bool { return slices.Equal(backup.Files[name], lesson.Starter[name]) })
	return i18n.T("your own %s", strings.Join(edited, ", "))
}
