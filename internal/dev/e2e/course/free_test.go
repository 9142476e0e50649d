package course_test

import (
	"regexp"
	"testing"

	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/ui/view"
)

// TestFreeLabs takes -lesson as a chapter's id.
func TestFreeLabs(t *testing.T) {
	labs, pattern := newLabs(t), must(regexp.Compile(*only))(t)
	for _, chapter := range must(course.Load(tree))(t).Chapters {
		if !pattern.MatchString(chapter.ID) {
			continue
		}
		t.Run(chapter.ID, func(t *testing.T) {
			t.Parallel()
			s := must(script.CompileFree(chapter))(t)
			if len(s.Steps) < 3 {
				t.Error("a free lab needs three things to try")
			}
			for _, step := range s.Steps {
				if !view.Valid(step.View) {
					t.Errorf("%s has no view", step.ID)
				}
				for _, text := range s.Texts {
					if text.Section(course.SectionStep, "up").Body == "" || text.Section(course.SectionSee, step.ID).Body == "" {
						t.Errorf("%s needs ## step up and ## see %s", text.Path, step.ID)
					}
				}
			}
			if err := labs.ProveFree(t.Context(), s); err != nil {
				t.Error(err)
			}
		})
	}
}
