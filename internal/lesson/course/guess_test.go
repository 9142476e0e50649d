package course

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/cplab/cplab/internal/base/i18n"
)

// A rule scores each choice by its place and its words, and guesses among the best.
func TestNoRuleOfThumbBeatsChance(t *testing.T) {
	const margin = 5 // points
	reasoned := regexp.MustCompile(`(?i)\b(since|because)\b|因为|由于`)
	one := func(holds bool) int {
		if holds {
			return 1
		}
		return 0
	}
	rules := map[string]func(place int, text string) int{
		"always a":          func(place int, _ string) int { return one(place == 0) },
		"always b":          func(place int, _ string) int { return one(place == 1) },
		"always c":          func(place int, _ string) int { return one(place == 2) },
		"the longest":       func(_ int, text string) int { return utf8.RuneCountInString(text) },
		"the shortest":      func(_ int, text string) int { return -utf8.RuneCountInString(text) },
		"one with a reason": func(_ int, text string) int { return one(reasoned.MatchString(text)) },
		"one with none":     func(_ int, text string) int { return one(!reasoned.MatchString(text)) },
	}
	all, err := Load(os.DirFS("../../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, language := range i18n.Languages {
		for name, rule := range rules {
			var points, chance float64
			for _, lesson := range all.Lessons() {
				for _, question := range lesson.Questions {
					score := func(choice string) int {
						return rule(slices.Index(question.Choices, choice), lesson.Texts[language].Section(SectionQuestion, question.ID).Choices[choice].Text)
					}
					best := score(slices.MaxFunc(question.Choices, func(a, b string) int { return cmp.Compare(score(a), score(b)) }))
					guesses := slices.DeleteFunc(slices.Clone(question.Choices), func(choice string) bool { return score(choice) < best })
					points += float64(one(slices.Contains(guesses, lesson.Answers[question.ID]))) / float64(len(guesses))
					chance += 1 / float64(len(question.Choices))
				}
			}
			t.Logf("in %s, %s: %.1f, where chance gives %.1f", language, name, points, chance)
			if points > chance+margin {
				t.Errorf("in %s, choosing %s beats chance by more than %d points", language, name, margin)
			}
		}
	}
}
