package course

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/textfile"
)

// Files is the content of a folder's files, by name, as textfile.Normalize gives it.
type Files map[string][]byte

// ReadFiles reads the files directly in dir, but not those that an editor or a file
// manager leaves there. A missing folder has none.
func ReadFiles(tree fs.FS, dir string) (Files, error) {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := Files{}
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() || strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") {
			continue
		}
		data, err := fs.ReadFile(tree, path.Join(dir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = textfile.Normalize(data)
	}
	return files, nil
}

// Names lists the files in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Equal reports whether both have the same files with the same content.
func (f Files) Equal(other Files) bool { return maps.EqualFunc(f, other, bytes.Equal) }

// With returns these files, with those of overlay added or in their place.
func (f Files) With(overlay Files) Files {
	merged := Files{}
	maps.Copy(merged, f)
	maps.Copy(merged, overlay)
	return merged
}

// Digest stands for the files' names and content.
func (f Files) Digest() string {
	hash := sha256.New()
	for _, name := range f.Names() {
		fmt.Fprintf(hash, "%q %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}
