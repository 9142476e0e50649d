package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/cplab/cplab"
	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/runner/modules"
)

var installed = flag.Bool("installed", false, "build a release, install it, and take the whole course")

const (
	tag        = "v0.9.9"
	modulePath = "github.com/cplab/cplab"
)

// TestInstalled makes a tagged copy of this checkout, and deletes it before the course begins.
func TestInstalled(t *testing.T) {
	if !*installed {
		t.Skip("make test-dist runs it")
	}
	t.Run("archive", func(t *testing.T) {
		checkout, student := newCheckout(t), newStudent(t)
		platform := modules.Platform{OS: runtime.GOOS, Arch: runtime.GOARCH}
		shell{t, checkout, os.Environ()}.run("make dist PLATFORMS=" + platform.OS + "/" + platform.Arch)
		check(t, os.CopyFS(student.dir, os.DirFS(filepath.Join(checkout, "dist"))))
		check(t, os.RemoveAll(checkout))

		folder := folderName(platform)
		for _, name := range []string{folder + ".tar.gz", modules.ArchiveName} {
			student.expect("cat "+checksumsName, fmt.Sprintf("%x  %s\n", sha256.Sum256(student.read(name)), name))
		}
		student.run(fmt.Sprintf("tar -xzf %s.tar.gz && cp %[1]s/cplab bin/", folder))
		student.expect("cd "+folder+" && ls README.md README.zh-CN.md docs/install.md && cat LICENSE", "Apache License")
		info, err := buildinfo.ReadFile(filepath.Join(student.dir, "bin/cplab"))
		check(t, err)
		credited := []string{"Go " + info.GoVersion}
		for _, dependency := range info.Deps {
			credited = append(credited, dependency.Path+" "+dependency.Version)
		}
		text := student.read(folder + "/" + noticesName)
		for _, name := range credited {
			if !bytes.Contains(text, []byte("\n"+name+": ")) {
				t.Errorf("%s is linked, and has no notice", name)
			}
		}
		if bytes.Contains(text, []byte(": ../")) {
			t.Error("the notices name a file outside its module")
		}

		student.expect("cplab doctor; echo exit $?", "exit 3")
		student.run("cplab modules " + modules.ArchiveName)
		student.takeCourse()
	})

	t.Run("go-install", func(t *testing.T) {
		checkout, student := newCheckout(t), newStudent(t)
		developer := shell{t, checkout, os.Environ()}
		developer.run("go mod download")
		// The go command clones the module's usual URL, which git is told to find here.
		installer := student.with("GOBIN="+filepath.Join(student.dir, "bin"), "GONOPROXY="+modulePath, "GOSUMDB=off",
			"GOPROXY=file://"+developer.run("go env GOMODCACHE")+"/cache/download", "GIT_ALLOW_PROTOCOL=file",
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+checkout+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+modulePath)
		command := regexp.MustCompile(`(?m)^.*go install .*@latest$`).Find(developer.read("docs/install.md"))
		if command == nil {
			t.Fatal("docs/install.md has no go install command")
		}
		installer.run(string(command))
		installer.run("cplab modules")
		check(t, os.RemoveAll(checkout))
		student.run(`cd "$GOMODCACHE" && chmod -R u+w . && rm -r cache/vcs cache/download/` + modulePath + " " + modulePath + "@" + tag)
		student.takeCourse()
	})
}

// shell runs commands in one folder and environment.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func (s shell) with(env ...string) shell {
	s.env = append(s.env[:len(s.env):len(s.env)], env...)
	return s
}

func (s shell) run(line string) string {
	s.t.Helper()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(s.t.Context(), "sh", "-c", line)
	cmd.Dir, cmd.Env, cmd.Stderr = s.dir, s.env, &complaint
	output, err := cmd.Output()
	if err != nil {
		s.t.Fatalf("%s: %v\n%s%s", line, err, output, &complaint)
	}
	return strings.TrimSpace(string(output))
}

func (s shell) expect(line, want string) {
	s.t.Helper()
	if output := s.run(line) + "\n"; !strings.Contains(output, want) {
		s.t.Fatalf("%s: want %q in:\n%s", line, want, output)
	}
}

func (s shell) read(name string) []byte {
	s.t.Helper()
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	check(s.t, err)
	return content
}

// newCheckout commits the working tree's files to a new repository.
func newCheckout(t *testing.T) string {
	dir := t.TempDir()
	here := shell{t, "../../..", os.Environ()}
	for name := range strings.Lines(here.run("git ls-files --cached --others --exclude-standard")) {
		name = strings.TrimSpace(name)
		if content, err := os.ReadFile(filepath.Join(here.dir, name)); !os.IsNotExist(err) {
			check(t, err)
			check(t, archive.Save(filepath.Join(dir, name), content))
		}
	}
	shell{t, dir, []string{"PATH=" + os.Getenv("PATH")}}.run(
		"git init -q && git add . && git -c user.name=cplab -c user.email=cplab@example.test commit -qm release && git tag " + tag)
	return dir
}

// newStudent has Go, no module and no network. Only the build cache is shared, to save minutes.
func newStudent(t *testing.T) shell {
	home := t.TempDir()
	developer := shell{t, ".", os.Environ()}
	student := shell{t, home, []string{
		"HOME=" + home, "GOMODCACHE=" + filepath.Join(home, "modules"), "GOPROXY=off", "GOTOOLCHAIN=local",
		"GOCACHE=" + developer.run("go env GOCACHE"),
		"PATH=" + strings.Join([]string{filepath.Join(home, "bin"), developer.run("go env GOROOT") + "/bin", os.Getenv("PATH")}, ":"),
	}}
	// These stand in for any real engine, which doctor would otherwise ask.
	student.run(`mkdir bin && for name in docker nerdctl podman; do printf '#!/bin/sh\nexit 1\n' >bin/$name; chmod +x bin/$name; done`)
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", home).Run() }) // Go makes its modules read-only
	return student
}

// takeCourse edits every Go exercise, so that none can run from cplab's own binary.
func (s shell) takeCourse() {
	s.expect("cplab version", "cplab "+tag+"\n")
	s.run("cplab init ws && cplab -C ws solution --all --apply")
	s.expect("cplab -C ws doctor", "no network is needed")
	var lessons []struct{ Files []string }
	check(s.t, json.Unmarshal([]byte(s.run("cplab -C ws list --json")), &lessons))
	if scripts, _ := fs.Glob(cplab.Files, "chapters/*/*/lesson.yaml"); len(lessons) != len(scripts) {
		s.t.Fatalf("the installed cplab has %d lessons, want %d", len(lessons), len(scripts))
	}
	edited := 0
	for _, lesson := range lessons {
		for _, name := range lesson.Files {
			if name = filepath.Join("ws", name); filepath.Ext(name) == ".go" {
				check(s.t, os.WriteFile(filepath.Join(s.dir, name), append(s.read(name), "\n// Edited.\n"...), 0o644))
				edited++
			}
		}
	}
	var report struct {
		Score    float64
		MaxScore float64 `json:"max_score"`
	}
	output := s.run("cplab grade ws --format json")
	check(s.t, json.Unmarshal([]byte(output), &report))
	if edited == 0 || report.Score == 0 || report.Score != report.MaxScore {
		s.t.Fatalf("with %d Go files edited, the score is %v of %v:\n%s", edited, report.Score, report.MaxScore, output)
	}
	s.t.Logf("%d lessons, %d Go files edited: %v of %v", len(lessons), edited, report.Score, report.MaxScore)

	s.run("cd ws && CGO_ENABLED=0 go build -trimpath ./...")
	// A misspelt import is the student's mistake, offline as well.
	s.run(`printf 'package exercise\nimport _ "k8s.io/client-go/tools/cash"\n' >ws/exercises/xds/unchanged-version/typo.go`)
	s.expect("cplab -C ws check xds/unchanged-version; echo exit $?", "exit 1\n")
}
