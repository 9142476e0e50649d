package fault

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Unknown returns the usage error for a name that is none of known. what is the
// kind of thing, already translated.
func Unknown(what, name string, known []string) error {
	message := i18n.T("unknown %s %q", what, name)
	switch nearest := Nearest(name, known); {
	case nearest != "":
		return Usage.Wrap(i18n.Errorf("%s; did you mean %s?", message, nearest))
	case len(known) == 0:
		return Usage.Wrap(i18n.Errorf("%s; there is none yet", message))
	case len(known) > 12:
		known = append(slices.Clone(known[:12]), "...")
	}
	return Usage.Wrap(i18n.Errorf("%s; choose from: %s", message, strings.Join(known, ", ")))
}

// Nearest returns the candidate that name most likely meant, or "" if none is close.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name)
	length := utf8.RuneCountInString(name)
	best, bestDistance := "", max(2, length/3)+1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(name, lower)
		if length >= 4 && strings.Contains(lower, name) {
			distance = min(distance, 2)
		}
		if distance < bestDistance && distance < length {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
