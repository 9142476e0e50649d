// Package modulestest is a tiny course and a module proxy on loopback, for tests.
package modulestest

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/cplab/cplab/internal/base/archive"
)

// Library is the module that the course imports. It requires a second, Unused.
const (
	Library = "example.test/library"
	Unused  = "example.test/unused"
)

// World is a course, and the proxy that the go command has been pointed at.
type World struct {
	Course fs.FS
	// Requests counts those that the proxy has had since the course was made.
	Requests atomic.Int64
}

// New makes a course that imports Library at version, and leaves the module cache empty.
func New(t *testing.T, version string) *World {
	t.Helper()
	served := fstest.MapFS{}
	for path, goMod := range map[string]string{Library: libraryMod, Unused: "module " + Unused + "\n"} {
		for _, v := range []string{"v1.0.0", version} {
			served[path+"/@v/"+v+".info"] = &fstest.MapFile{Data: []byte(`{"Version": "` + v + `"}`)}
			served[path+"/@v/"+v+".mod"] = &fstest.MapFile{Data: []byte(goMod)}
			served[path+"/@v/"+v+".zip"] = &fstest.MapFile{Data: Zip(t, path, v, "package library\n")}
		}
	}
	w := &World{}
	proxy := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		w.Requests.Add(1)
		http.FileServerFS(served).ServeHTTP(response, request)
	}))
	t.Cleanup(proxy.Close)
	for name, value := range map[string]string{
		"GOPROXY": proxy.URL, "GOSUMDB": "off", "GOENV": "off", "GOPRIVATE": "", "GONOPROXY": "", "GOTOOLCHAIN": "local", "GOWORK": "off",
	} {
		t.Setenv(name, value)
	}
	EmptyCache(t)

	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"go.mod":      {Data: []byte("module example.test/course\ngo 1.26.0\nrequire " + Library + " " + version + "\n")},
		"exercise.go": {Data: []byte("package exercise\nimport _ \"" + Library + "\"\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	tidy := exec.Command("go", "mod", "tidy")
	tidy.Dir = dir
	if output, err := tidy.CombinedOutput(); err != nil {
		t.Fatalf("go mod tidy: %v\n%s", err, output)
	}
	w.Course = os.DirFS(dir)
	w.Requests.Store(0)
	EmptyCache(t)
	return w
}

const libraryMod = "module " + Library + "\ngo 1.21\nrequire " + Unused + " v1.0.0\n"

// Zip returns a module's zip, with one Go file.
func Zip(t *testing.T, path, version, source string) []byte {
	t.Helper()
	content, err := archive.Zip(map[string][]byte{path + "@" + version + "/library.go": []byte(source)})
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// EmptyCache gives the go command a new module cache.
func EmptyCache(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GOMODCACHE", dir)
	// Go makes its modules read-only.
	t.Cleanup(func() {
		_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error { return os.Chmod(name, 0o700) })
	})
}
