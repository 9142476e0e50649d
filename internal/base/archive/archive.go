// Package archive reads and writes zips. One that is read is never unpacked, so no
// name in it can reach the disk, and no more is inflated than a caller reads.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// The limits on a zip that is read.
const (
	MaxSize     = 64 << 20
	maxUnpacked = 256 << 20
	maxEntries  = 20000
)

// Open reads the zip at name.
func Open(name string) (fs.FS, error) {
	// Opening a named pipe would wait for ever.
	switch info, err := os.Stat(name); {
	case err != nil:
		return nil, fault.Usage.Wrap(err)
	case !info.Mode().IsRegular():
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not a regular file", name))
	case info.Size() > MaxSize:
		return nil, fault.Usage.Wrap(i18n.Errorf("the zip is larger than %d MB", MaxSize>>20))
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	return Read(data)
}

// Read returns the files of a zip, whichever system's program made it.
func Read(data []byte) (fs.FS, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fault.Usage.Wrap(i18n.Errorf("it is not a zip, or it is damaged (%w)", err))
	}
	if len(reader.File) > maxEntries {
		return nil, fault.Usage.Wrap(i18n.Errorf("the zip has more than %d files", maxEntries))
	}
	left := uint64(maxUnpacked)
	for _, file := range reader.File {
		// Windows writes backslashes, and a Chinese name in GBK.
		file.Name = strings.ToValidUTF8(strings.ReplaceAll(file.Name, `\`, "/"), "_")
		if name := path.Clean(file.Name); file.Name != "/" && !fs.ValidPath(name) {
			return nil, fault.Usage.Wrap(i18n.Errorf("the zip has a path that leads outside it: %q", file.Name))
		}
		// Package zip refuses to inflate a file beyond the size that it declares.
		if file.UncompressedSize64 > left {
			return nil, fault.Usage.Wrap(i18n.Errorf("the zip would unpack to more than %d MB", maxUnpacked>>20))
		}
		left -= file.UncompressedSize64
	}
	reader.File = slices.DeleteFunc(reader.File, func(file *zip.File) bool {
		return strings.HasPrefix(file.Name, "__MACOSX/") || path.Clean(file.Name) == "." || file.Name == "/"
	})
	return reader, nil
}

// Root returns the folder of tree that has one of markers: tree itself, or the one
// that is reached through folders with no other folder beside them.
func Root(tree fs.FS, markers ...string) (fs.FS, bool) {
	for range 4 {
		entries, _ := fs.ReadDir(tree, ".")
		var folders []string
		for _, entry := range entries {
			switch name := entry.Name(); {
			case slices.Contains(markers, name):
				return tree, true
			case entry.IsDir() && name != "__MACOSX" && !strings.HasPrefix(name, "."):
				folders = append(folders, name)
			}
		}
		if len(folders) != 1 {
			break
		}
		var err error
		if tree, err = fs.Sub(tree, folders[0]); err != nil {
			break
		}
	}
	return nil, false
}

// Zip returns a zip of files, which is the same for the same files. Those that
// executable names can be run once unpacked.
func Zip(files map[string][]byte, executable ...string) ([]byte, error) {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if header.SetMode(0o644); slices.Contains(executable, name) {
			header.SetMode(0o755)
		}
		entry, err := writer.CreateHeader(header)
		if err == nil {
			_, err = io.Copy(entry, bytes.NewReader(files[name]))
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return out.Bytes(), err
}

// Save replaces the file at name with data, entirely or not at all.
func Save(name string, data []byte) error {
	dir := filepath.Dir(name)
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		err = renameio.WriteFile(name, data, 0o644, renameio.WithTempDir(dir))
	}
	if err != nil {
		return fault.Environment.Wrap(i18n.Errorf("cannot write %s: %w", name, err))
	}
	return nil
}
