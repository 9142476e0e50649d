package workspace

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/cplab/cplab/internal/lesson/course"
)

const packsDir = privateDir + "/packs"

// Packs lists the zips of the packs that the workspace keeps.
func (w *Workspace) Packs() []string {
	var paths []string
	entries, _ := os.ReadDir(w.Path(packsDir))
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".zip" && !strings.HasPrefix(name, ".") {
			paths = append(paths, w.Path(packsDir+"/"+name))
		}
	}
	return paths
}

// keepPacks stores the students' copy of each pack in c, so that it moves with the
// workspace and need not be named again. An instructor's copy is never stored.
func (w *Workspace) keepPacks(c *course.Course) error {
	for _, chapter := range c.Chapters {
		if len(chapter.Lessons) == 0 || !chapter.Lessons[0].Sealed() {
			continue
		}
		pack := chapter.Lessons[0].Pack
		name := packsDir + "/" + pack.Name + ".zip"
		if kept, _ := os.ReadFile(w.Path(name)); !bytes.Equal(kept, pack.Archive) {
			if err := w.write(name, pack.Archive); err != nil {
				return err
			}
		}
	}
	return nil
}
