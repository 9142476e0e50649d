package modules

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// An archive is a zip of one folder, which is laid out as a module proxy is.
const (
	// ArchiveName is what a release calls it.
	ArchiveName = archiveFolder + ".zip"

	archiveFolder = "cplab-modules"
	// versionFile marks the folder, and holds the version of the cplab that it is for.
	versionFile = "cplab-version.txt"
)

// Platform is an operating system and an architecture, by Go's names.
type Platform struct{ OS, Arch string }

// Env has the go command build for p.
func (p Platform) Env() []string { return []string{"GOOS=" + p.OS, "GOARCH=" + p.Arch} }

// Archive returns a zip of what the course needs on any of platforms: all that the go
// command fetches into an empty cache.
func (c *Course) Archive(ctx context.Context, version string, platforms []Platform) ([]byte, error) {
	ownCache, err := Go(ctx, c.path("course"), nil, "env", "GOMODCACHE")
	if err != nil {
		return nil, err
	}
	intoEmpty := append(from(fileURL(downloads(ownCache))), "GOMODCACHE="+c.path("cache"), "GOFLAGS=-modcacherw")
	for _, platform := range platforms {
		// The user's own cache is filled first, to serve as the proxy.
		if err := c.fetch(ctx, platform.Env()...); err != nil {
			return nil, err
		}
		if err := c.fetch(ctx, append(platform.Env(), intoEmpty...)...); err != nil {
			return nil, err
		}
	}
	files := map[string][]byte{path.Join(archiveFolder, versionFile): []byte(version + "\n")}
	fetched := os.DirFS(downloads(c.path("cache")))
	err = fs.WalkDir(fetched, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && served.MatchString(name) {
			files[path.Join(archiveFolder, name)], err = fs.ReadFile(fetched, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return archive.Zip(files)
}

// served matches the files that a module proxy has for a version.
var served = regexp.MustCompile(`/@v/[^/]+\.(zip|mod|info)$`)

func downloads(moduleCache string) string { return filepath.Join(moduleCache, "cache", "download") }

// fileURL escapes the characters that would split a GOPROXY into several.
func fileURL(dir string) string {
	return strings.ReplaceAll((&url.URL{Scheme: "file", Path: dir}).String(), ",", "%2C")
}

// Install fills the module cache from the archive at name, with no network. name may
// also be the archive's folder, since some browsers unpack a zip as they save it.
func (c *Course) Install(ctx context.Context, name string) error {
	if err := requireGo(); err != nil {
		return err
	}
	tree, err := openArchive(name)
	if err != nil {
		return err
	}
	if err := c.stage(tree, name); err != nil {
		return err
	}
	err = c.fetch(ctx, from(fileURL(c.path("proxy")))...)
	failure, failed := errors.AsType[*goError](err)
	if !failed {
		return err
	}
	if altered := mismatch.FindStringSubmatch(failure.complaint); altered != nil {
		return fault.Usage.Wrap(i18n.Errorf("%s is damaged or altered: its %s does not match go.sum, and was not installed; get the archive again", name, altered[1]))
	}
	if absent := absence.FindStringSubmatch(failure.complaint); absent != nil {
		version, _ := fs.ReadFile(tree, versionFile)
		return fault.Usage.Wrap(i18n.Errorf("%s lacks %s@%s. It was made for cplab %s; get the one that came with yours (cplab version)",
			name, absent[1], absent[2], strings.TrimSpace(string(version))))
	}
	if strings.Contains(failure.complaint, "zip: ") {
		return damaged(name, err)
	}
	return fault.Environment.Wrap(i18n.Errorf("cannot install the modules:\n%w\nRun cplab doctor", err))
}

// What the go command says of a module that differs from go.sum, and of one that is not there.
var (
	mismatch = regexp.MustCompile(`verifying (\S+): checksum mismatch`)
	absence  = regexp.MustCompile(`reading file://\S*?/tmp\d+/proxy/(\S+)/@v/(\S+)\.(?:zip|mod|info): no such file`)
)

func openArchive(name string) (tree fs.FS, err error) {
	switch info, err := os.Stat(name); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fault.Usage.Wrap(i18n.Errorf("%s: there is no such file", name))
	case err == nil && info.IsDir():
		tree = os.DirFS(name)
	default:
		if tree, err = archive.Open(name); err != nil {
			return nil, fault.Usage.Wrap(i18n.Errorf("cannot read %s: %w; it should be the %s of a cplab release", name, err, ArchiveName))
		}
	}
	tree, found := archive.Root(tree, versionFile)
	if !found {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s is not an archive of modules; it should be the %s of a cplab release", name, ArchiveName))
	}
	return tree, nil
}

// stage copies the archive's modules to where the go command can read them. That checks
// each file's CRC, so a damaged archive is refused before any of it is installed.
func (c *Course) stage(tree fs.FS, archiveName string) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return damaged(archiveName, err)
		}
		if !entry.Type().IsRegular() || !served.MatchString(name) {
			return nil
		}
		content, err := fs.ReadFile(tree, name)
		if err != nil {
			return damaged(archiveName, err)
		}
		target := c.path(path.Join("proxy", name))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return fault.Environment.Wrap(err)
		}
		return fault.Environment.Wrap(os.WriteFile(target, content, 0o600))
	})
}

func damaged(name string, err error) error {
	return fault.Usage.Wrap(i18n.Errorf("%s is damaged (%w); get the archive again", name, err))
}
