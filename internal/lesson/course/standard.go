package course

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/model/verdict"
)

// standardChecks are made of a Go exercise with no word in its script.
var standardChecks = []string{verdict.CheckHandlesErrors, verdict.CheckKeepsTheRest, verdict.CheckSharedUntouched}

// Requires reports whether the lesson's exercise must pass one of the standard checks. A pack
// asks for them, so that an update of cplab changes no mark.
func (l *Lesson) Requires(check string) bool {
	return l.IsGo() && !l.Project && (l.Pack == nil || l.Standard) && !slices.Contains(l.Waive, check)
}

var labName = regexp.MustCompile(`^[a-z]+(\.[A-Z]\w*){1,2}$`)

func (l *Lesson) validateStandard() error {
	for _, check := range l.Waive {
		if !slices.Contains(standardChecks, check) {
			return l.Errorf(0, "waive: %s is none of %s", check, strings.Join(standardChecks, ", "))
		}
	}
	for _, name := range l.OffLimits {
		if !labName.MatchString(name) {
			return l.Errorf(0, "offLimits: write %s as PACKAGE.Function or PACKAGE.Type.Method, for a package in lab/", name)
		}
	}
	return nil
}
