package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const assetsVariable = "KUBEBUILDER_ASSETS"

// envtestDir returns a copy of the peer's module, which may be edited.
func (b *bench) envtestDir() (string, error) {
	if _, err := os.Stat(filepath.Join(os.Getenv(assetsVariable), "kube-apiserver")); err != nil {
		return "", fmt.Errorf("set %s to a folder with kube-apiserver, etcd and kubectl; see docs/benchmarks.md", assetsVariable)
	}
	dir := filepath.Join(b.dir, "peer", "internal", "dev", "bench", "envtest")
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	return dir, errors.Join(
		os.CopyFS(dir, os.DirFS(filepath.Join(b.checkout, "internal", "dev", "bench", "envtest"))),
		os.Symlink(filepath.Join(b.checkout, "lab"), filepath.Join(b.dir, "peer", "lab")),
	)
}

// suite is the peer's test, built.
type suite struct{ dir, program string }

func (b *bench) envtestSuite() (suite, error) {
	dir, err := b.envtestDir()
	if err != nil {
		return suite{}, err
	}
	s := suite{dir, filepath.Join(b.dir, "envtest.test")}
	_, _, err = timed(b.command(dir, "go", "test", "-c", "-o", s.program))
	return s, err
}

// until returns a work that times the suite up to a line that it prints, by itself or as the end of a command.
func (s suite) until(line string, command ...string) func() (time.Duration, error) {
	command = append(command, s.program)
	return func() (time.Duration, error) {
		// It is not interrupted with the benchmark, since it would leave its servers running.
		test := exec.Command(command[0], command[1:]...)
		test.Dir = s.dir
		began := time.Now()
		output, err := launch(test)
		if err != nil {
			return 0, err
		}
		err = awaitLine(output, line)
		return time.Since(began), errors.Join(err, test.Wait())
	}
}

// editAndRunEnvtest times one turn of the loop that a controller's author has today.
func (b *bench) editAndRunEnvtest() (time.Duration, error) {
	dir, err := b.envtestDir()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "edit_test.go"), edited([]byte("package envtest_test\n")), 0o644)
	}
	if err != nil {
		return 0, err
	}
	took, _, err := timed(b.command(dir, "go", "test"))
	return took, err
}
