package tui

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
)

var update = flag.Bool("update", false, "rewrite the pictures in testdata")

// keyStep is the number of the step with the lesson's first goal, or else its first prediction.
func keyStep(lesson *course.Lesson) int {
	if i := slices.IndexFunc(lesson.Steps, func(s course.Step) bool { return s.Goal != nil && s.Needs == "" }); i >= 0 {
		return i + 1
	}
	return slices.IndexFunc(lesson.Steps, func(s course.Step) bool { return s.Predict != nil && s.Needs == "" }) + 1
}

var (
	// These differ from run to run, but not in width.
	port = regexp.MustCompile(`127\.0\.0\.1:\d+`)
	uid  = regexp.MustCompile(`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){0,3}(?:-[0-9a-f]{12})?\b`)
	// generateName's suffix has no vowels.
	suffix = regexp.MustCompile(`-[bcdfghjklmnpqrstvwxz2456789]{5}\b`)
	// Watches are numbered as requests happen to arrive, and a NACK loop runs on.
	watchID   = regexp.MustCompile(`#(?:\d |\d\d)`)
	loopCount = regexp.MustCompile(`(NACK LOOP.* rejected |NACK 循环.*拒绝 |NACKs of \w+: |NACK 共 )\d+`)
	// A measured time sets the length of its bar, and moves the columns of its whole table.
	duration = regexp.MustCompile(`\b\d[\d.,]* ?(?:ns|µs|us|ms)\b`)
	padding  = regexp.MustCompile(` {2,}#*`)
	trailing = regexp.MustCompile(`(?m) +$`)
)

// masked hides what differs between two runs of one script.
func masked(screen string) string {
	hide := func(text string) string { return strings.Repeat("#", len(text)) }
	for _, pattern := range []*regexp.Regexp{watchID, port, uid, suffix} {
		screen = pattern.ReplaceAllStringFunc(screen, hide)
	}
	screen = loopCount.ReplaceAllString(screen, "${1}N")
	if duration.MatchString(screen) {
		screen = padding.ReplaceAllString(duration.ReplaceAllString(screen, "TIME"), "  ")
	}
	return trailing.ReplaceAllString(screen, "")
}

var (
	number = regexp.MustCompile(`\d+`)
	rule   = strings.Repeat("=", 80) + "\n"
)

// words is what each screen says, in no order and whatever its numbers. Events that race change
// places, a resourceVersion depends on the server's own writes, and protobuf spaces its text at
// random. A word that is cut or pushed off the screen still differs.
func words(pictures string) (screens []string) {
	for screen := range strings.SplitSeq(number.ReplaceAllString(pictures, "0"), rule) {
		screens = append(screens, strings.Join(slices.Sorted(strings.FieldsSeq(screen)), " "))
	}
	return screens
}

// checkPictures compares the screens of a lesson's key step with those in testdata, which
// someone has read: a line that is cut, or no longer fits, shows in the difference.
func checkPictures(t *testing.T, lesson *course.Lesson, take func(whole bool) []string) {
	t.Helper()
	draw := func(whole bool) (pictures string) {
		for _, screen := range take(whole) {
			pictures += masked(screen) + "\n" + rule
		}
		if pictures == "" {
			t.Fatal("the lesson has no key step")
		}
		return pictures
	}
	got := draw(!*update)
	name := filepath.Join("testdata", lesson.ID+"."+string(i18n.Current())+".txt")
	if *update {
		check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check(t, os.WriteFile(name, []byte(got), 0o644))
		return
	}
	want, _ := os.ReadFile(name)
	// A picture has the last few events, so a race can change which it has. A change of layout shows every time.
	for tries := 1; !slices.Equal(words(got), words(string(want))); tries++ {
		if tries == 4 {
			t.Fatalf("the picture has changed. If it should have, run: make pictures LESSON=%s\n%s", lesson.ID, udiff.Unified(name, "now", string(want), got))
		}
		t.Log("drawing it again")
		got = draw(false)
	}
}

func TestAPictureMayDifferOnlyInOrderAndNumbers(t *testing.T) {
	const picture = "ADDED one  rv 28\nADDED two  rv 29\n"
	for other, same := range map[string]bool{
		"ADDED two rv 9\nADDED one rv 10\n":              true,
		"ADDED one  rv 28\nADDED tw…  rv 29\n":           false,
		"ADDED one  rv 28\n":                             false,
		"ADDED one  rv 28\n" + rule + "ADDED two  rv 29": false,
	} {
		if slices.Equal(words(picture), words(other)) != same {
			t.Errorf("%q: the same should be %t", other, same)
		}
	}
}
