package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// cold times builds with an empty build cache, once each. The modules are already there.
func (b *bench) cold() ([]row, error) {
	lesson := b.goLessons()[0]
	workspace, err := b.solvedWorkspace()
	if err == nil {
		err = edit(workspace, lesson)
	}
	if err != nil {
		return nil, err
	}
	var rows []row
	for i, build := range []struct {
		work string
		cmd  *exec.Cmd
	}{
		{"Cold build of cplab", b.command(b.checkout, "go", "build", "-ldflags=-s -w", "-o", filepath.Join(b.dir, "cplab"), "./cmd/cplab")},
		{"Cold first check with a prebuilt cplab, " + lesson.ID, b.cplab("-C", workspace, "check", lesson.ID)},
	} {
		cache := filepath.Join(b.dir, fmt.Sprint("cache", i))
		build.cmd.Env = append(build.cmd.Env, "GOCACHE="+cache)
		took, _, err := timed(build.cmd)
		if _ = os.RemoveAll(cache); err != nil {
			return nil, err
		}
		rows = append(rows, row{work: build.work, ours: seconds(took)})
	}
	return rows, nil
}
