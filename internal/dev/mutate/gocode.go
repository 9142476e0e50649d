package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/lesson/course"
)

// constants are what a student sees in a lesson's story, by the name of the parameter or field
// that they would stand in for, in lower case.
type constants map[string]string

var (
	publishedKey = regexp.MustCompile(`(?m)^xds publish ([\w-]+)`)
	objectName   = regexp.MustCompile(`(?m)^(?:object \w+ \w+/|pod create )([\w-]+)`)
)

func fixtureConstants(lesson *course.Lesson) constants {
	var commands strings.Builder
	for _, step := range lesson.Steps {
		for _, action := range step.Actions() {
			fmt.Fprintln(&commands, action.Command())
		}
	}
	first := func(pattern *regexp.Regexp) string {
		if match := pattern.FindStringSubmatch(commands.String()); match != nil {
			return match[1]
		}
		return ""
	}
	name := cmp.Or(first(objectName), "demo")
	key := cmp.Or(first(publishedKey), "default/"+name)
	return constants{"namespace": "default", "name": name, "key": key, "node": key, "id": key, "version": "v1"}
}

// mutator changes one file. Each change keeps the old code, where it cannot run, so that no
// import or variable becomes unused.
type mutator struct {
	*typedPackage
	name      string
	source    []byte
	constants constants
	mutants   []mutant
}

func (m *mutator) text(node ast.Node) string {
	return string(m.source[m.offset(node.Pos()):m.offset(node.End())])
}

func (m *mutator) offset(at token.Pos) int { return m.positions.Position(at).Offset }

// add replaces the source from one position to another. about names the mutant.
func (m *mutator) add(change string, about ast.Node, from, to token.Pos, replacement string) {
	line, _, _ := strings.Cut(m.text(about), "\n")
	m.mutants = append(m.mutants, mutant{
		name: change + ": " + strings.TrimSuffix(line, " {"), file: m.name,
		content: slices.Concat(m.source[:m.offset(from)], []byte(replacement), m.source[m.offset(to):]),
	})
}

// wrap puts a node's text in the place of format's %s.
func (m *mutator) wrap(change string, about, node ast.Node, format string) {
	m.add(change, about, node.Pos(), node.End(), fmt.Sprintf(format, m.text(node)))
}

// visit is for ast.Inspect.
func (m *mutator) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		m.fixParameters(node)
	case *ast.BlockStmt:
		m.removeEach(node.List)
	case *ast.CaseClause:
		m.removeEach(node.Body)
	case *ast.IfStmt:
		m.wrap("condition negated", node, node.Cond, "!(%s)")
	case *ast.SwitchStmt:
		for _, clause := range node.Body.List {
			if conditions := clause.(*ast.CaseClause).List; node.Tag == nil && len(conditions) > 0 {
				m.wrap("condition negated", clause, conditions[0], "!(%s)")
			}
		}
	case *ast.RangeStmt:
		m.add("loop left early", node, node.Body.Rbrace, node.Body.Rbrace, "\nbreak\n")
	case *ast.ForStmt:
		m.add("loop left early", node, node.Body.Rbrace, node.Body.Rbrace, "\nbreak\n")
	case *ast.ReturnStmt:
		if n := len(node.Results); n > 0 && m.info.TypeOf(node.Results[n-1]) == types.Universe.Lookup("error").Type() {
			m.wrap("error dropped", node, node.Results[n-1], "func(error) error { return nil }(%s)")
		}
	case *ast.CallExpr:
		// The words of an error or of a log are no part of an answer.
		if m.text(node.Fun) == "fmt.Errorf" || m.logs(node) {
			return false
		}
		if getter, ok := node.Fun.(*ast.SelectorExpr); ok && len(node.Args) == 0 {
			m.fixValue(node, strings.TrimPrefix(getter.Sel.Name, "Get"))
		}
	case *ast.SelectorExpr:
		m.fixValue(node, node.Sel.Name)
	}
	return true
}

func (m *mutator) removeEach(statements []ast.Stmt) {
	for _, statement := range statements {
		if call, ok := statement.(*ast.ExprStmt); ok && m.logs(call.X) {
			continue
		}
		switch s := statement.(type) {
		case *ast.IfStmt:
			// What its first clause does is kept, so that this drops a check and not the call.
			m.wrap("branch removed", s, s.Cond, "false && (%s)")
		case *ast.AssignStmt:
			if s.Tok != token.DEFINE {
				m.wrap("statement removed", s, s, "if false { %s }")
			}
		case *ast.ExprStmt, *ast.IncDecStmt, *ast.BranchStmt, *ast.RangeStmt, *ast.ForStmt:
			m.wrap("statement removed", s, s, "if false { %s }")
		}
	}
}

var loggers = []string{"log/slog", "github.com/go-logr/logr", "k8s.io/klog/v2"}

// logs reports whether an expression is a call into a logging library.
func (m *mutator) logs(expression ast.Expr) bool {
	call, ok := expression.(*ast.CallExpr)
	if !ok {
		return false
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	called := m.info.Uses[selector.Sel]
	return called != nil && called.Pkg() != nil && slices.Contains(loggers, called.Pkg().Path())
}

func (m *mutator) constantFor(name string, value ast.Expr) (string, bool) {
	constant, known := m.constants[strings.ToLower(name)]
	return fmt.Sprintf("%q", constant), known && m.info.TypeOf(value) == types.Typ[types.String]
}

func (m *mutator) fixValue(value ast.Expr, name string) {
	if constant, ok := m.constantFor(name, value); ok && m.info.Types[value].Value == nil {
		m.wrap("fixed at "+strings.Trim(constant, `"`), value, value, "func(string) string { return "+constant+" }(%s)")
	}
}

func (m *mutator) fixParameters(function *ast.FuncDecl) {
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			if constant, ok := m.constantFor(name.Name, field.Type); ok && m.isUsed(name) {
				start := function.Body.Lbrace + 1
				m.add(fmt.Sprintf("in %s, fixed at %s", function.Name, strings.Trim(constant, `"`)), name, start, start, "\n"+name.Name+" = "+constant+"\n")
			}
		}
	}
}

func (m *mutator) isUsed(declared *ast.Ident) bool {
	for _, used := range m.info.Uses {
		if used == m.info.Defs[declared] {
			return true
		}
	}
	return false
}
