package modules_test

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/runner/modules"
	"github.com/cplab/cplab/internal/runner/modules/modulestest"
)

const libraryFiles = "cplab-modules/" + modulestest.Library + "/@v/v1.0.0"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// release returns a course on that version of the library, and its archive.
func release(t *testing.T, version string) (*modulestest.World, *modules.Course, []byte) {
	world := modulestest.New(t, version)
	course := must(modules.Unpack(world.Course))
	t.Cleanup(course.Close)
	zip := must(course.Archive(t.Context(), "for-"+version, []modules.Platform{{OS: "darwin", Arch: "arm64"}}))
	modulestest.EmptyCache(t)
	world.Requests.Store(0)
	return world, course, zip
}

func filesOf(zip []byte) map[string][]byte {
	tree, files := must(archive.Read(zip)), map[string][]byte{}
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			files[name] = must(fs.ReadFile(tree, name))
		}
		return nil
	})
	return files
}

func save(t *testing.T, content []byte) string {
	name := filepath.Join(t.TempDir(), modules.ArchiveName)
	if err := archive.Save(name, content); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestInstallNeedsNoNetwork(t *testing.T) {
	// Each of these characters means something in a GOPROXY.
	temp := must(os.MkdirTemp("/tmp", "a b,c|d"))
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	t.Setenv("TMPDIR", temp)
	world, course, zip := release(t, "v1.0.0")
	for name := range filesOf(zip) {
		if strings.Contains(name, modulestest.Unused) && !strings.HasSuffix(name, ".mod") {
			t.Errorf("the archive has %s, which nothing imports", name)
		}
	}
	unpacked := t.TempDir()
	if err := os.CopyFS(unpacked, must(archive.Read(zip))); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{save(t, zip), unpacked} {
		modulestest.EmptyCache(t)
		if course.Cached(t.Context()) == nil {
			t.Fatal("an empty cache has the modules")
		}
		if err := course.Install(t.Context(), name); err != nil {
			t.Fatal(err)
		}
		if err := course.Cached(t.Context()); err != nil {
			t.Errorf("after installing %s: %v", name, err)
		}
		// Nothing may be left to fetch, or each build would wait on a dead network.
		if err := course.Download(t.Context()); err != nil || world.Requests.Load() != 0 {
			t.Errorf("after installing %s: %d requests, and %v", name, world.Requests.Load(), err)
		}
	}
}

func TestInstallRefusesABadArchive(t *testing.T) {
	_, _, older := release(t, "v0.9.0")
	_, course, good := release(t, "v1.0.0")
	with := func(name string, content []byte) []byte {
		files := maps.Clone(filesOf(good))
		files[name] = content
		return must(archive.Zip(files))
	}
	flipped := slices.Clone(good)
	flipped[bytes.Index(good, []byte(libraryFiles+".zip"))+len(libraryFiles)+40] ^= 0xff

	for _, test := range []struct {
		name string
		zip  []byte
		want string
	}{
		{"cut short", good[:len(good)/2], "not a zip, or it is damaged"},
		{"a flipped byte", flipped, "is damaged ("},
		{"another zip", must(archive.Zip(map[string][]byte{"notes.txt": nil})), "is not an archive of modules"},
		{"another release's", older, "lacks example.test/library@v1.0.0. It was made for cplab for-v0.9.0"},
		{"altered code", with(libraryFiles+".zip", modulestest.Zip(t, modulestest.Library, "v1.0.0", "package altered\n")), "library@v1.0.0 does not match go.sum"},
		{"a module that is no zip", with(libraryFiles+".zip", []byte("no zip")), "is damaged ("},
		{"a path that leads outside", with("../outside/@v/v1.zip", nil), "leads outside"},
	} {
		t.Run(test.name, func(t *testing.T) {
			modulestest.EmptyCache(t)
			err := course.Install(t.Context(), save(t, test.zip))
			if err == nil || !strings.Contains(err.Error(), test.want) || fault.KindOf(err) != fault.Usage {
				t.Errorf("got %v, want a usage error with %q", err, test.want)
			}
			if course.Cached(t.Context()) == nil {
				t.Error("it was installed")
			}
		})
	}
	t.Run("an altered go.mod", func(t *testing.T) {
		err := course.Install(t.Context(), save(t, with(libraryFiles+".mod", []byte("module "+modulestest.Library+"\n"))))
		if err == nil || !strings.Contains(err.Error(), "go.mod does not match go.sum") {
			t.Errorf("got %v", err)
		}
	})
}

func TestDownload(t *testing.T) {
	course := must(modules.Unpack(modulestest.New(t, "v1.0.0").Course))
	defer course.Close()
	if err := course.Download(t.Context()); err != nil || course.Cached(t.Context()) != nil {
		t.Errorf("the modules are not in the cache: %v", err)
	}
	modulestest.EmptyCache(t)
	t.Setenv("GOPROXY", "off")
	if err := course.Download(t.Context()); fault.KindOf(err) != fault.Environment || !strings.Contains(err.Error(), "GOPROXY=off") {
		t.Errorf("with no network, got %v", err)
	}
}
