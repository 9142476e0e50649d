package state

import (
	"testing"

	"github.com/cplab/cplab/internal/base/i18n"
)

func TestOnlyTheLabsOwnWordsAreTranslated(t *testing.T) {
	defer i18n.Use(i18n.English)
	for _, test := range []struct{ source, summary, chinese string }{
		{SourceAPI, "PUT pods/two  500  foo=biz (injected by the lab)", "PUT pods/two  500  foo=biz（实验注入）"},
		{SourceAPI, `PUT deployments/demo  held  "hello"`, `PUT deployments/demo  被扣住  "hello"`},
		{SourceXDS, `held: -> subscribe EDS [blue], has "v1"`, `被扣住：-> 订阅 EDS [blue]，已有 "v1"`},
		{SourceXDS, `-> ACK EDS "v1"`, `-> ACK EDS "v1"`},
		{SourceCode, "round two", "round two"},
	} {
		event := Event{Source: test.source, Summary: test.summary}
		for language, want := range map[i18n.Language]string{i18n.English: test.summary, i18n.Chinese: test.chinese} {
			if i18n.Use(language); event.LocalSummary() != want {
				t.Errorf("in %s, got %q, want %q", language, event.LocalSummary(), want)
			}
		}
	}
}
