package script

import (
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	longestQuote = 300 // characters
	shownErrors  = 3
	shownValues  = 3
)

// Code sets text as Markdown code, on one line, so that nothing in it is taken for markup.
func Code(text string) string {
	text = strings.NewReplacer("`", "'", "\n", " ", "\r", " ", "\t", " ").Replace(text)
	if runes := []rune(text); len(runes) > longestQuote {
		text = string(runes[:longestQuote]) + "…"
	}
	if strings.TrimSpace(text) == "" {
		text = `"` + text + `"`
	}
	return "`" + text + "`"
}

// Observations lists, in Markdown, what is known to have happened in a run that failed.
func (o Outcome) Observations() []string {
	f := o.Failure
	var lines []string
	if f.Fault != nil {
		lines = append(lines, i18n.T("the lab made %s fail (%d×) during %s", Code(f.Fault.Call.String()), f.Fault.Times, Code(f.Fault.During)))
	}
	if command := f.After.Command(); command != "" && (f.Fault == nil || f.Fault.During != command) {
		lines = append(lines, i18n.T("the last command was %s", Code(command)))
	}
	var unseen []string // the values that only a fixture holds
	for _, name := range sortedKeys(f.After.Case) {
		if value := f.After.Case[name]; !strings.Contains(f.After.Command(), value) {
			unseen = append(unseen, name+"="+value)
		}
	}
	if len(unseen) > 0 && len(unseen) <= shownValues { // more are no help, and the check's text names those that matter
		lines = append(lines, i18n.T("the case was %s", Code(strings.Join(unseen, " "))))
	}
	switch {
	case f.Err != nil && (f.Crashed || f.Action.Command() != ""):
		lines = append(lines, i18n.T("it failed: %s", Code(f.Err.Error())))
	case f.Action.Never == "" && o.State.Command.Error != "":
		lines = append(lines, i18n.T("it failed: %s", Code(o.State.Command.Error)))
	}
	errors := slices.Compact(errorsIn(o.State))
	return slices.Concat(lines, f.ofProgram(o.State), errors[:min(len(errors), shownErrors)], f.Observed, witnesses(f.Action, o.State))
}

// errorsIn quotes the errors that still stand in a state.
func errorsIn(s *state.State) (lines []string) {
	for _, stream := range s.Streams {
		for _, typ := range state.TypeOrder {
			if subscription := stream.Types[typ]; subscription.Rejecting {
				lines = append(lines, i18n.T("%s rejected %s: %s", Code(stream.Name), typ, Code(subscription.Error)))
			}
		}
	}
	for _, client := range sortedKeys(s.Requests) {
		if requests := s.Requests[client]; len(requests) > 0 && requests[len(requests)-1].Error != "" {
			last := requests[len(requests)-1]
			lines = append(lines, i18n.T("the last request of %s, to %s, failed: %s", Code(client), Code(last.Path), Code(last.Error)))
		}
	}
	for _, retry := range s.Queue.Retries {
		lines = append(lines, i18n.T("the last round for %s failed: %s", Code(retry.Key), Code(retry.Error)))
	}
	return lines
}

// witnesses gives the values that make an expectation's first false comparison false.
func witnesses(action course.Action, s *state.State) []string {
	source := action.Settled + action.Eventually
	env, err := environment()
	if source == "" || err != nil {
		return nil
	}
	parsed, issues := env.Parse(source)
	if issues.Err() != nil {
		return nil
	}
	w := witness{info: parsed.NativeRep().SourceInfo(), state: s}
	return w.against(parsed.NativeRep().Expr())
}

type witness struct {
	info  *ast.SourceInfo
	state *state.State
}

var comparisons = []string{operators.Equals, operators.NotEquals, operators.Less, operators.LessEquals, operators.Greater, operators.GreaterEquals}

// structs matches the way in which CEL prints one of the state's own types, which is no help.
var structs = regexp.MustCompile(`state\.[A-Z]\w*\{|0x[0-9a-f]{6}`)

// plainPath matches what a student can read with no knowledge of CEL: a way into the state, or its size.
var plainPath = regexp.MustCompile(`^(size\()?[\w.]+(\[("[^"]*"|\d+)\][\w.]*)*(\(?\))?$`)

// wholeNumber matches one that JSON has made a double.
var wholeNumber = regexp.MustCompile(`^(-?\d+)\.0$`)

var wordKey = regexp.MustCompile(`\["([\w/-]+)"\]`)

func dotted(path string) string { return wordKey.ReplaceAllString(path, ".$1") }

// value returns a part of the expression, and its value as CEL writes it, or "" if it has none.
func (w witness) value(part ast.Expr) (source, value string, constant bool) {
	source, err := cel.ExprToString(part, w.info)
	if err != nil {
		return "", "", true
	}
	compiled, err := compile(source, nil)
	if err != nil {
		return "", "", true
	}
	if result, _, err := compiled.program.Eval(variables{w.state}); err == nil {
		value = wholeNumber.ReplaceAllString(types.Format(result), "$1")
	}
	return strings.Replace(oneLine(source), "json(program.reply.body)", "body", 1), value, compiled.reads == 0
}

func (w witness) against(part ast.Expr) (lines []string) {
	if part.Kind() != ast.CallKind {
		return nil
	}
	call := part.AsCall()
	for i, operand := range call.Args() {
		switch source, value, constant := w.value(operand); {
		case call.FunctionName() == operators.LogicalAnd && value != "true":
			return w.against(operand)
		case !slices.Contains(comparisons, call.FunctionName()) || constant || structs.MatchString(value) || strings.HasPrefix(source, "command."):
		case !plainPath.MatchString(source):
			if _, wanted, fixed := w.value(call.Args()[1-i]); fixed && value != "" && wanted != "" && call.FunctionName() == operators.Equals {
				lines = append(lines, i18n.T("the lab found %s, and not %s", Code(value), Code(wanted)))
			}
		case value == "":
			lines = append(lines, i18n.T("there is no %s", Code(dotted(source))))
		default:
			lines = append(lines, i18n.T("%s is %s", Code(dotted(source)), Code(value)))
		}
	}
	return lines
}
