package main

import (
	"os"
	"testing"
)

func TestPagesAreUpToDate(t *testing.T) {
	generated, err := pages()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range generated {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s is outdated; run make generate", name)
		}
	}
}
