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

// envtestStart returns a work that times the peer's built test, up to its stored object.
func (b *bench) envtestStart() (func() (time.Duration, error), error) {
	dir, err := b.envtestDir()
	if err != nil {
		return nil, err
	}
	program := filepath.Join(b.dir, "envtest.test")
	_, _, err = timed(b.command(dir, "go", "test", "-c", "-o", program))
	return func() (time.Duration, error) {
		// It is not interrupted with the benchmark, since it would leave its servers running.
		test := exec.Command(program)
		test.Dir = dir
		began := time.Now()
		output, err := launch(test)
		if err != nil {
			return 0, err
		}
		err = awaitLine(output, "stored")
		return time.Since(began), errors.Join(err, test.Wait())
	}, err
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
