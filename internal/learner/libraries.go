package learner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

// librariesLife sends a build through the go command now and then, since Go deletes
// from its cache what the go command has not used for five days.
const librariesLife = 24 * time.Hour

// libraries says where Go's build cache holds the compiled packages that exercises have
// imported. It is kept between runs, and may be deleted at any time.
type libraries struct {
	// Basis is a digest of all that they were compiled from.
	Basis    string
	Learned  time.Time
	ToolDir  string
	Language string            // the module's version of Go
	Settings string            // the program's default GODEBUG
	Archives map[string]string // by import path
}

// basisOf is a digest of the go command, of its caches' places, and of the module.
func basisOf(module map[string][]byte) string {
	hash := sha256.New()
	command, _ := exec.LookPath("go")
	if info, err := os.Stat(command); err == nil {
		fmt.Fprintln(hash, command, info.Size(), info.ModTime().UnixNano())
	}
	for _, name := range []string{"GOROOT", "GOCACHE", "GOMODCACHE", "GOTOOLCHAIN"} {
		fmt.Fprintln(hash, os.Getenv(name))
	}
	fmt.Fprintln(hash, Package{Files: module}.digest())
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func librariesFile() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "cplab", "libraries.json"), err
}

// readLibraries returns none if those on record are unreadable, old, or of another basis.
func readLibraries(basis string) libraries {
	var known libraries
	name, _ := librariesFile()
	data, _ := os.ReadFile(name)
	if json.Unmarshal(data, &known) != nil || known.Basis != basis || time.Since(known.Learned).Abs() > librariesLife {
		return libraries{Basis: basis}
	}
	return known
}

func (l libraries) hold(imports []string) bool {
	return len(l.Archives) > 0 && !slices.ContainsFunc(imports, func(library string) bool {
		_, held := l.Archives[library]
		return !held
	})
}

// learn adds to known the libraries of code, which go build has just compiled, and saves them.
func (j job) learn(ctx context.Context, code Package, known libraries) error {
	name, err := librariesFile()
	if err != nil {
		return err
	}
	var toolDir, listing bytes.Buffer
	if err := j.run(ctx, &toolDir, "go", "env", "GOTOOLDIR"); err != nil {
		return err
	}
	if err := j.run(ctx, &listing, "go", "list", "-trimpath", "-export", "-deps", "-json=ImportPath,Export,DefaultGODEBUG,Module", "."); err != nil {
		return err
	}
	if known.Archives == nil {
		known.Archives, known.Learned = map[string]string{}, time.Now()
	}
	known.ToolDir = strings.TrimSpace(toolDir.String())
	for packages := json.NewDecoder(&listing); packages.More(); {
		var listed struct {
			ImportPath, Export, DefaultGODEBUG string
			Module                             struct{ GoVersion string }
		}
		if err := packages.Decode(&listed); err != nil {
			return err
		}
		switch listed.ImportPath {
		case modulePath:
			known.Language, known.Settings = version.Lang("go"+listed.Module.GoVersion), listed.DefaultGODEBUG
		case path.Join(modulePath, code.Dir):
		default:
			known.Archives[listed.ImportPath] = listed.Export
		}
	}
	data, err := json.Marshal(known)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(name), 0o700)
	}
	if err != nil {
		return err
	}
	return renameio.WriteFile(name, data, 0o600)
}
