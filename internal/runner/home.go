package runner

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/cplab/cplab/internal/base/i18n"
)

// Save writes a file in a confined program's folder, or removes it if content is nil.
func (p *Program) Save(name string, content []byte, inPlace bool) error {
	return saveIn(p.home, name, content, inPlace)
}

// saveIn trusts nothing in the folder, where the program may have left a link or a pipe.
func saveIn(home, name string, content []byte, inPlace bool) (err error) {
	defer func() {
		if err != nil {
			err = i18n.Errorf("%s cannot be saved in the program's folder: %w", name, err)
		}
	}()
	root, err := os.OpenRoot(home)
	if err != nil {
		return err
	}
	defer root.Close()
	if content == nil {
		if err := root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	written, flags := "."+rand.Text(), os.O_EXCL
	if inPlace {
		written, flags = name, os.O_TRUNC
	}
	file, err := root.OpenFile(written, os.O_WRONLY|os.O_CREATE|syscall.O_NONBLOCK|flags, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	// Only the folder is private, since the program may run as another user.
	if err = errors.Join(err, file.Chmod(0o644), file.Close()); err != nil || inPlace {
		return err
	}
	return root.Rename(written, name)
}
