package i18n

import (
	"fmt"
	"regexp"
	"strings"
)

// Phrase translates text that has already been written, and stored, in English.
type Phrase struct {
	format  string
	pattern *regexp.Regexp
}

// NewPhrase takes the format of the whole text: a string literal whose only verb is %s.
func NewPhrase(format string) Phrase {
	return Phrase{format, regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(format), "%s", "(.*?)") + "$")}
}

// Translate returns text as it is, unless it has the phrase's form.
func (p Phrase) Translate(text string) string {
	if Current() == English {
		return text
	}
	match := p.pattern.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	var args []any
	for _, arg := range match[1:] {
		args = append(args, arg)
	}
	return fmt.Sprintf(translate(p.format), args...)
}
