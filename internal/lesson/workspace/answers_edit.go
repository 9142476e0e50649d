package workspace

// The YAML library cannot write a file back as it was: it drops blank lines, and
// indents anew. So answers are changed in the text, at the places that it reports.

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
)

// rewrite returns the file with wanted as its answers. One that cannot be changed line
// by line, such as one with aliases, is written afresh under its comments.
func (s AnswerSheet) rewrite(wanted Answers) ([]byte, error) {
	wanted = maps.Clone(wanted)
	maps.DeleteFunc(wanted, func(_ string, given map[string]string) bool { return len(given) == 0 })
	now, edited := s.Answers(), s.without(wanted)
	for _, lesson := range slices.Sorted(maps.Keys(wanted)) {
		for _, question := range slices.Sorted(maps.Keys(wanted[lesson])) {
			if choice, given := now[lesson][question]; !given || choice != wanted[lesson][question] {
				edited = edited.with(lesson, question, wanted[lesson][question])
			}
		}
	}
	if maps.EqualFunc(edited.Answers(), wanted, maps.Equal) {
		return edited.data, nil
	}
	fresh, err := yaml.Marshal(wanted)
	return append(s.comments(), fresh...), err
}

func (s AnswerSheet) lines() []string {
	text, _ := textfile.Text(s.name, s.data) // it has been read once
	lines := slices.Collect(strings.Lines(string(text)))
	if last := len(lines) - 1; last >= 0 && !strings.HasSuffix(lines[last], "\n") {
		lines[last] += "\n"
	}
	return lines
}

// reread returns the sheet that lines make, or s itself if they make none.
func (s AnswerSheet) reread(lines []string) AnswerSheet {
	if next, err := ParseAnswerSheet(s.name, []byte(strings.Join(lines, ""))); err == nil {
		return next
	}
	return s
}

// trailingComment takes no account of quotes, which at worst keeps too much.
var trailingComment = regexp.MustCompile(`(?:^|\s)(#.*\n)`)

func commentOn(line string) string {
	if match := trailingComment.FindStringSubmatch(line); match != nil {
		return match[1]
	}
	return ""
}

func (s AnswerSheet) comments() (comments []byte) {
	for _, line := range s.lines() {
		comments = append(comments, commentOn(line)...)
	}
	return comments
}

// without removes the answers that wanted lacks, and leaves their comments.
func (s AnswerSheet) without(wanted Answers) AnswerSheet {
	lines := s.lines()
	remove := func(key *yaml.Node) { lines[key.Line-1] = commentOn(lines[key.Line-1]) }
	for _, section := range entries(s.root) {
		kept, answers := wanted[course.Fold(section.key.Value)], entries(section.value)
		if len(kept) == 0 && len(answers) > 0 {
			remove(section.key)
		}
		for _, answer := range answers {
			if _, keep := kept[answer.key.Value]; !keep {
				remove(answer.key)
			}
		}
	}
	return s.reread(lines)
}

// with sets one answer wherever it is written, or else adds it.
func (s AnswerSheet) with(lesson, question, choice string) AnswerSheet {
	lines, line := s.lines(), scalar(question)+": "+scalar(choice)
	var home *entry
	found := false
	for _, section := range entries(s.root) {
		if course.Fold(section.key.Value) != lesson {
			continue
		}
		home = &section
		for _, answer := range entries(section.value) {
			if answer.key.Value == question {
				found = true
				setValue(lines, answer, scalar(choice))
			}
		}
	}
	const indent = "    " // as the library writes it
	switch {
	case found:
	case home == nil:
		margin := ""
		if sections := entries(s.root); len(sections) > 0 {
			margin = marginOf(sections[0].key)
		}
		lines = append(lines, margin+scalar(lesson)+":\n"+margin+indent+line+"\n")
	case home.value.Style&yaml.FlowStyle != 0:
		before, after := cutAt(lines, home.value)
		if len(home.value.Content) > 0 {
			line += ", "
		}
		lines[home.value.Line-1] = before + strings.Replace(after, "{", "{"+line, 1)
	case len(home.value.Content) == 0:
		lines[home.key.Line-1] += marginOf(home.key) + indent + line + "\n"
	default:
		last := home.value.Content[len(home.value.Content)-1]
		lines[last.Line-1] += marginOf(home.value.Content[0]) + line + "\n"
	}
	return s.reread(lines)
}

// writtenValue is a scalar on one line, up to a comment or the end of its flow mapping.
var writtenValue = regexp.MustCompile(`^("[^"]*"|'[^']*'|[^\s#,}]+( +[^\s#,}]+)*)`)

func setValue(lines []string, answer entry, value string) {
	if answer.value.Line > len(lines) {
		return
	}
	before, after := cutAt(lines, answer.value)
	if answer.value.Value == "" && answer.value.Style == 0 {
		value = " " + value // nothing follows the colon yet
	}
	lines[answer.value.Line-1] = before + value + after[len(writtenValue.FindString(after)):]
}

// cutAt splits the line of a node where the node starts.
func cutAt(lines []string, node *yaml.Node) (before, after string) {
	line := []rune(lines[node.Line-1])
	at := min(max(node.Column-1, 0), len(line)-1)
	return string(line[:at]), string(line[at:])
}

func marginOf(key *yaml.Node) string { return strings.Repeat(" ", max(key.Column-1, 0)) }

func scalar(text string) string {
	written, _ := yaml.Marshal(text) // a string always encodes
	return strings.TrimSuffix(string(written), "\n")
}
