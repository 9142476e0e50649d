package course

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Values gives each ${NAME} its text.
type Values map[string]string

// UnmarshalYAML implements yaml.Unmarshaler. A bare value is that of ${it}.
func (v *Values) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*v = Values{"it": node.Value}
		return nil
	}
	return node.Decode((*map[string]string)(v))
}

// variable has no dot in its name, so a backend's ${NAME.port} is left for the lab.
var variable = regexp.MustCompile(`\$\{(\w+)(:json)?\}`)

// Fill replaces each ${NAME} that has a value. ${NAME:json} gives it as a string that JSON,
// YAML and CEL all read, and that can stand between a command's single quotes.
func (v Values) Fill(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	return variable.ReplaceAllStringFunc(text, func(match string) string {
		parts := variable.FindStringSubmatch(match)
		value, known := v[parts[1]]
		switch {
		case !known:
			return match
		case parts[2] == "":
			return value
		}
		quoted, _ := json.Marshal(value) // a string always encodes
		return strings.ReplaceAll(string(quoted), "'", `\u0027`)
	})
}

// with adds a case, whose values may name those that are known already.
func (v Values) with(more Values, known Values) Values {
	merged := Values{}
	maps.Copy(merged, v)
	for name, value := range more {
		merged[name] = known.Fill(value)
	}
	return merged
}

// expand returns actions with each group repeated for its cases, and each ${NAME} filled
// in. Cases keep their order if random is nil.
func expand(actions []Action, values, ofCase Values, random *rand.Rand) []Action {
	var flat []Action
	for _, action := range actions {
		if action.Each == nil {
			if len(values) > 0 {
				for _, text := range []*string{&action.Do, &action.Try, &action.Settled, &action.Eventually, &action.Never, &action.Repeat, &action.Check, &action.Hint} {
					*text = values.Fill(*text)
				}
				action.Values, action.Case = values, ofCase
			}
			flat = append(flat, action)
			continue
		}
		cases := slices.Clone(action.Each)
		if action.Shuffle && random != nil {
			random.Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
		}
		for _, one := range cases {
			flat = append(flat, expand(action.Run, values.with(one, values), ofCase.with(one, values), random)...)
		}
	}
	return flat
}

// Draw returns the exercise as it is run on an answer, with its values drawn and its cases
// in order. They follow from the seed and from the answer itself, so the same answer always
// meets the same ones, and one that is edited to list them meets others.
func (l *Lesson) Draw(answer Files) *Step {
	step := *l.Exercise()
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Appendln(nil, l.ID, l.seed, answer.Digest()))))
	values := Values{}
	for _, name := range slices.Sorted(maps.Keys(step.Vary)) {
		draw := drawer(step.Vary[name])
		value := draw(random)
		// Values differ from one another, unless there are too few to choose from.
		for try := 0; try < 100 && slices.Contains(slices.Collect(maps.Values(values)), value); try++ {
			value = draw(random)
		}
		values[name] = value
	}
	step.Setup, step.Run = expand(step.Setup, values, nil, random), expand(step.Run, values, nil, random)
	return &step
}

var numberRange = regexp.MustCompile(`^(-?\d{1,18})\.\.(-?\d{1,18})$`)

// drawer returns what draws a value of a kind, or nil if there is no such kind.
func drawer(kind string) func(*rand.Rand) string {
	if kind == "name" {
		return drawName
	}
	if bounds := numberRange.FindStringSubmatch(kind); bounds != nil {
		low, _ := strconv.ParseInt(bounds[1], 10, 64) // 18 digits fit
		high, _ := strconv.ParseInt(bounds[2], 10, 64)
		if low > high {
			return nil
		}
		return func(random *rand.Rand) string { return strconv.FormatInt(low+random.Int64N(high-low+1), 10) }
	}
	if choices := strings.Split(kind, "|"); len(choices) > 1 {
		return func(random *rand.Rand) string { return strings.TrimSpace(choices[random.IntN(len(choices))]) }
	}
	return nil
}

// drawName gives a name such as ka7mo: it is valid wherever a name is, and is no word and no number.
func drawName(random *rand.Rand) string {
	const consonants, vowels, digits = "bdfghkmnprstvz", "aeiou", "23456789"
	var name []byte
	for _, letters := range []string{consonants, vowels, digits, consonants, vowels} {
		name = append(name, letters[random.IntN(len(letters))])
	}
	return string(name)
}

// validateVariables checks that values are drawn only where an answer is judged.
func (l *Lesson) validateVariables(step *Step) error {
	if len(step.Vary) > 0 && !step.Exercise {
		return l.Errorf(0, "step %s: only the exercise has vary", step.ID)
	}
	for _, name := range slices.Sorted(maps.Keys(step.Vary)) {
		if variable.FindString("${"+name+"}") == "" || name == "seed" || drawer(step.Vary[name]) == nil {
			return l.Errorf(0, "vary: write %s as a word other than seed, and then one of: name, LOW..HIGH, A|B", name)
		}
		names := func(said string) bool { return (Values{name: ""}).Fill(said) != said }
		for _, text := range l.Texts {
			for _, section := range text.Sections {
				if section.Kind != SectionCheck && (names(section.Headline) || names(section.Body)) {
					return l.Errorf(0, "${%s} has a value only in a check's text, and is in ## %s %s", name, section.Kind, section.ID)
				}
			}
		}
	}
	if l.Pack != nil && step.Vary == nil { // there, ${NAME} may be just text
		return nil
	}
	for _, action := range step.Actions() {
		for _, match := range variable.FindAllStringSubmatch(action.Command()+action.Repeat+action.Expression(), -1) {
			if name := match[1]; step.Vary[name] == "" && name != strings.ToUpper(name) {
				return l.Errorf(action.Line, "%s is neither in vary nor in a case of each", match[0])
			}
		}
	}
	return nil
}
