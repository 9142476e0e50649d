// Package view draws pictures of a lab's state. Each sets what is true beside
// what is believed, and names the difference in words as well as in colour. None
// knows of any lesson.
package view

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
)

// Timeline is the name of the view that lists events.
const Timeline = "timeline"

// frame is what a view is asked to draw.
type frame struct {
	*state.State
	// focus is the words after the view's name, such as the EDS of "xds EDS".
	focus []string
	width int
	// since is the number of the first event of the step on screen, or 0 if there is no step.
	since int64
}

type definition struct {
	name string
	// The view is a tab of each lab that has one of parts, or of every lab if there are none.
	parts []string
	draw  func(frame) []string
}

var views = slices.Concat(programViews, xdsViews, indexViews, objectViews, gatewayViews, []definition{{Timeline, nil, drawTimeline}})

// Names lists every view.
func Names() []string {
	var names []string
	for _, view := range views {
		names = append(names, view.name)
	}
	return names
}

// For lists the views that have something to show of a lab.
func For(s *state.State) []string {
	inLab := func(part string) bool { return slices.Contains(s.Parts, part) }
	var names []string
	for _, view := range views {
		if s.ControlPlane.WireOnly() && slices.Contains(cacheViews, view.name) {
			continue
		}
		if len(view.parts) == 0 || slices.ContainsFunc(view.parts, inLab) {
			names = append(names, view.name)
		}
	}
	return names
}

var mention = regexp.MustCompile("([a-z]+)[`*]*\\s*(?:view|tab|视图)|`view ([a-z]+)`")

// UsedBy lists the words that a page draws or mentions as views. Some may be no view's name.
func UsedBy(p page.Page) (names []string) {
	for _, spec := range append(slices.Clone(p.Views), p.View) {
		for one := range strings.SplitSeq(spec, " + ") {
			name, _, _ := strings.Cut(one, " ")
			names = append(names, name)
		}
	}
	return append(names, Mentioned(p.Words())...)
}

// Mentioned lists the words that a text calls views.
func Mentioned(text string) (names []string) {
	for _, match := range mention.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1]+match[2])
	}
	return names
}

// Draw draws the views that spec names, in lines no wider than width. A spec is a
// view's name and its focus, or several of those joined by " + ".
func Draw(spec string, s *state.State, width int) []string {
	return frame{State: s, width: width}.draw(spec)
}

// Valid reports whether every view that spec names exists.
func Valid(spec string) bool {
	return !slices.ContainsFunc(strings.Split(spec, " + "), func(one string) bool {
		_, _, found := find(one)
		return !found
	})
}

func find(spec string) (view definition, focus []string, found bool) {
	words := strings.Fields(spec)
	i := slices.IndexFunc(views, func(view definition) bool { return len(words) > 0 && view.name == words[0] })
	if i < 0 {
		return definition{}, nil, false
	}
	return views[i], words[1:], true
}

func (f frame) draw(spec string) []string {
	var lines []string
	for one := range strings.SplitSeq(spec, " + ") {
		if view, focus, found := find(one); found && len(f.Parts) > 0 {
			f.focus = focus
			lines = draw.Stack(lines, view.draw(f))
		}
	}
	for i, line := range lines {
		lines[i] = draw.Cut(line, f.width)
	}
	return lines
}

// Crash shows why the code under study has ended, if it has.
func Crash(s *state.State, width int) []string { return draw.Wrap(s.Code.Crash, width, draw.Bad) }

// focused returns the first word of the focus that is one of candidates, or "".
func (f frame) focused(candidates []string) string {
	for _, word := range f.focus {
		if slices.Contains(candidates, word) {
			return word
		}
	}
	return ""
}

func (f frame) note(text string) []string { return draw.Wrap(text, f.width, draw.Dim) }

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func shortKey(key string) string { return draw.Safe(state.ShortKey(key)) }

var uidTail = regexp.MustCompile(`\b([0-9a-f]{8})(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)

// shortUIDs cuts each UID in a text to what tells the objects of one lab apart.
func shortUIDs(text string) string { return uidTail.ReplaceAllString(text, "$1") }

// list joins the first few items, and counts the rest out of total.
func list(items []string, total int) string {
	const shown = 4
	text := draw.Safe(strings.Join(items[:min(len(items), shown)], " "))
	if rest := total - min(len(items), shown); rest > 0 {
		text += " " + i18n.T("and %d more", rest)
	}
	return text
}

func orDash(text string) string {
	if text == "" {
		return "-"
	}
	return draw.Safe(text)
}
