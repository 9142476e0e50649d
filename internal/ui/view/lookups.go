package view

import (
	"fmt"
	"math"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// drawLookups charts what index measure found.
func drawLookups(f frame) []string {
	if len(f.Lookups) == 0 {
		return f.note(i18n.T("To time a scan beside an index on this machine, run: index measure"))
	}
	rows := [][]string{draw.Heading(i18n.T("PODS"), i18n.T("METHOD"), i18n.T("VISITED"), i18n.T("TIME"), "")}
	for i, lookup := range f.Lookups {
		row := []string{"", lookupMethod(lookup.Method), fmt.Sprint(lookup.Visited), lookupTime(lookup.Nanoseconds), lookupBar(lookup)}
		if i == 0 || lookup.Objects != f.Lookups[i-1].Objects {
			row[0] = fmt.Sprint(lookup.Objects)
		}
		rows = append(rows, row)
	}
	return draw.Stack(draw.Table(f.width, rows...), f.note(i18n.T("Finding one owner's Pods, on this machine. Four more # is ten times as long.")))
}

func lookupMethod(method string) string {
	switch method {
	case "scan":
		return i18n.T("List and filter")
	case "index":
		return "ByIndex"
	}
	return i18n.T("the lesson's code")
}

func lookupTime(nanoseconds int64) string {
	return fmt.Sprintf("%9.1f µs", float64(nanoseconds)/1e3)
}

func lookupBar(lookup state.Lookup) string {
	const perDecade, shortest = 4, 100 // nanoseconds
	if !lookup.Right {
		return draw.Bad(i18n.T("WRONG PODS"))
	}
	length := perDecade * math.Log10(float64(max(lookup.Nanoseconds, shortest))/shortest)
	return draw.Code(strings.Repeat("#", max(1, int(math.Round(length)))))
}
