package pack

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Export writes the students' copy to out: a zip if it is named as one, and otherwise
// a new folder. It writes nothing unless prove succeeds, which it calls last, as that is slow.
func (p *Pack) Export(out string, prove func() error) error {
	if err := p.RequireAnswers(); err != nil {
		return err
	}
	zipped := strings.EqualFold(filepath.Ext(out), ".zip")
	if zipped {
		if earlier, err := Open(out); err == nil && !earlier.Pack.Sealed {
			return fault.Usage.Wrap(i18n.Errorf("%s is an instructor's copy; name another file", out))
		}
	} else if entries, err := os.ReadDir(out); len(entries) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Usage.Wrap(i18n.Errorf("%s is not empty; name a new folder", out))
	}
	files, err := p.studentsCopy()
	if err != nil {
		return err
	}
	if err := prove(); err != nil {
		return err
	}
	if !zipped {
		return saveAll(out, files)
	}
	data, err := archive.Zip(files)
	if err != nil {
		return err
	}
	return archive.Save(out, data)
}

// RequireAnswers fails if the pack is the students' copy.
func (p *Pack) RequireAnswers() error {
	if p.Pack.Sealed {
		return fault.Usage.Wrap(i18n.Errorf("%s is the students' copy, which has no answers; use the instructor's copy", p.path))
	}
	return nil
}
