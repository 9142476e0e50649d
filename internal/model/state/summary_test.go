package state

import (
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
)

func TestOnlyTheLabsOwnWordsAreTranslated(t *testing.T) {
	defer i18n.Use(i18n.English)
	clipped := Clip("round " + strings.Repeat("k", LongestText))
	for _, test := range []struct {
		event            Event
		english, chinese string
	}{
		{
			Event{Message: i18n.Verbatim("PUT pods/two  500  foo=biz").Then(i18n.Say(" (injected by the lab)"))},
			"PUT pods/two  500  foo=biz (injected by the lab)", "PUT pods/two  500  foo=biz（实验注入）",
		},
		{Event{Message: i18n.Say("round %s", "100%d, has x")}, "round 100%d, has x", "100%d, has x 的一轮"},
		{Event{Summary: "round two"}, "round two", "round two"},
		{Event{Message: i18n.Message{{ID: "a later cplab's %s", Args: []string{"words"}}}}, "a later cplab's words", "a later cplab's words"},
		{Event{Message: i18n.Say("round %s", strings.Repeat("k", LongestText))}, clipped, clipped},
	} {
		var line timeline
		line.add(test.event, nil)
		event := line.events[0]
		for language, want := range map[i18n.Language]string{i18n.English: test.english, i18n.Chinese: test.chinese} {
			if i18n.Use(language); event.LocalSummary() != want || event.Summary != test.english {
				t.Errorf("in %s, %q is drawn as %q, want %q", language, event.Summary, event.LocalSummary(), want)
			}
		}
	}
}
