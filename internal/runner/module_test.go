package runner

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"strings"
	"testing"
)

// A workspace's gatewayhost must compile without the file that it is not given.
func TestAWorkspaceLacksTheGatewaysAnswer(t *testing.T) {
	const answer = "lab/gatewayhost/reference.go"
	files, err := WorkspaceFiles(os.DirFS("../.."))
	if err != nil || files[answer] != nil || files["lab/gatewayhost/host.go"] == nil {
		t.Fatalf("want gatewayhost without %s; the error is %v", answer, err)
	}
	withheld, err := parser.ParseFile(token.NewFileSet(), "../../"+answer, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	declared := map[string]bool{}
	ast.Inspect(withheld, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			declared[node.Name.Name] = node.Recv == nil
		case *ast.TypeSpec:
			declared[node.Name.Name] = true
		}
		return true
	})
	for name, source := range files {
		if !strings.HasPrefix(name, "lab/gatewayhost/") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			if id, ok := node.(*ast.Ident); ok && declared[id.Name] {
				t.Errorf("%s names %s, which only %s declares", name, id.Name, answer)
			}
			return true
		})
	}
}
