package doctor

import (
	"cmp"
	"strings"

	"github.com/cplab/cplab/internal/base/i18n"
)

// The window that lessons are written for.
const columns, rows = 80, 24

// Terminal is the one that cplab was started from.
type Terminal struct {
	Attached      bool
	Width, Height int
	// ASCII is set if the user has asked for ASCII signs.
	ASCII  bool
	Getenv func(string) string
}

// check never fails, since learn --plain works anywhere.
func (t Terminal) check() Check {
	locale := cmp.Or(t.Getenv("LC_ALL"), t.Getenv("LC_CTYPE"), t.Getenv("LANG"), "C")
	unicode := strings.Contains(strings.ReplaceAll(strings.ToLower(locale), "-", ""), "utf8")
	switch {
	case !t.Attached:
		return warning(i18n.T("this is not a terminal, so lessons are shown line by line"), i18n.T("For the live views, run cplab in a terminal; over ssh, add -t."))
	case t.Getenv("TERM") == "dumb":
		return warning(i18n.T("TERM is dumb, so lessons are shown line by line"), i18n.T("For the live views, use a terminal that can move its cursor."))
	case t.Width < columns || t.Height < rows:
		return warning(i18n.T("the window is only %dx%d", t.Width, t.Height), i18n.T("Enlarge this window to 80x24, or use cplab learn --plain."))
	case !unicode && !t.ASCII:
		return warning(i18n.T("the locale %s is not UTF-8, so signs and Chinese text may be garbled", locale), i18n.T("Set LANG to a UTF-8 locale, or use --ascii."))
	}
	return passed(i18n.T("%d columns, %d rows", t.Width, t.Height))
}
