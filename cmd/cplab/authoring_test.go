package main_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/teaching/pack"
)

// pageFile matches a code block under the path of the file that it is.
var pageFile = regexp.MustCompile("(?ms)^`(hw1/[^`]+)`\n```\\w+\n(.*?)^```$")

func TestPackFromTheAuthoringPage(t *testing.T) {
	t.Parallel()
	c := newClass(t)
	page, err := os.ReadFile("../../docs/authoring.md")
	c.check(err)
	for _, match := range pageFile.FindAllStringSubmatch(string(page), -1) {
		c.check(archive.Save(filepath.Join(c.dir, match[1]), []byte(match[2])))
	}
	run := func(line, input, want string) {
		t.Helper()
		cmd := c.command(strings.Fields(line)...)
		cmd.Stdin = strings.NewReader(input)
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), want) {
			t.Fatalf("cplab %s: %v; want %q in:\n%s", line, err, want, output)
		}
	}
	run("pack check hw1", "", "✓ hw1/rename")
	run("pack export hw1 hw1.zip", "", "students' copy")
	run("--pack hw1.zip init ws", "", "Created")
	mine := `resources: [{name: stock, "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster}]`
	c.check(os.WriteFile(filepath.Join(c.dir, "ws/exercises/hw1/rename/cluster.yaml"), []byte(mine), 0o644))
	run("-C ws learn hw1 --plain", "\n\n\nb\n\n", "cplab submit")
	run("-C ws submit --student s1", "", "hw1/rename  finished")
	run("grade s1.zip --pack hw1", "", "hw1/rename  4/4")
}

var scaffolds = flag.Bool("scaffolds", false, "check the scaffold of every host, which links a program for each")

func TestEveryScaffoldPassesItsCheck(test *testing.T) {
	test.Parallel()
	t := semester{newClass(test)}
	for _, kind := range pack.Kinds {
		t.run("pack new all --kind " + kind)
	}
	t.run("list --pack all", "all/gateway-lesson")
	if !*scaffolds {
		test.Skip("they load; make test-answers runs them")
	}
	t.run("pack check all --seed 2027", "✓ all/gateway-lesson")
}
