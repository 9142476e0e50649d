package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/ui/recording"
	"github.com/cplab/cplab/internal/ui/tui"
	"github.com/cplab/cplab/internal/ui/view"
)

const handoutWidth = 78

func (a *app) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "replay FILE", Short: i18n.T("Step through a recording, with nothing running"),
		Long: i18n.T("Step through a recording in both directions. Into a pipe, print every moment of it."), Args: cmdtree.Exactly(1),
	}
	useTheme := addThemeFlag(cmd, "terminal")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		recorded, err := recording.Read(args[0])
		if err != nil {
			return err
		}
		player := recorded.Play()
		if a.interactive() {
			useTheme()
			return a.showTUI(cmd.Context(), tui.Options{Lab: player, Tutor: player, Present: true})
		}
		for range recorded.Len() {
			p, _ := player.Page()
			body := view.Text(p, -1, handoutWidth)
			if current, err := player.State(cmd.Context(), 0); err == nil && p.ShowsPicture() {
				body = view.Picture(p, current, handoutWidth)
			}
			a.print(draw.Stack([]string{fmt.Sprintf("== %s  %d/%d", p.Lesson, p.Step, p.Steps)}, body, []string{""}))
			player.Next()
		}
		if recorded.Cut != 0 {
			fmt.Fprintln(a.Err, i18n.T("The recording is cut short at line %d.", recorded.Cut))
		}
		return nil
	}
	return cmd
}
