package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	root := t.TempDir()
	check(t, os.CopyFS(root, fstest.MapFS{
		"LICENSE.md":             {Data: []byte("the module's licence")},
		"NOTICE":                 {Data: []byte("the module's notice")},
		"forked/COPYING":         {Data: []byte("the fork's licence")},
		"forked/yaml/license.go": {Data: []byte("source code")},
		"unused/LICENSE":         {Data: []byte("an unlinked package's licence")},
	}))
	linked := map[component][]string{{"example.test/m v1.0.0", root}: {filepath.Join(root, "forked/yaml")}}
	text, err := notices(linked)
	check(t, err)
	for phrase, want := range map[string]bool{
		"example.test/m v1.0.0: forked/COPYING": true, "the fork's licence": true, "the module's licence": true, "the module's notice": true,
		"source code": false, "an unlinked package's licence": false,
	} {
		if strings.Contains(string(text), phrase) != want {
			t.Errorf("has %q: %t, want %t", phrase, !want, want)
		}
	}

	check(t, os.Remove(filepath.Join(root, "LICENSE.md")))
	if _, err := notices(linked); err == nil || !strings.Contains(err.Error(), "example.test/m v1.0.0 has no licence") {
		t.Errorf("a module with no licence of its own gave: %v", err)
	}
}
