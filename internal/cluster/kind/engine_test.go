package kind

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	docker = `case $1 in -v) echo "Docker version 28.0.0";; esac`
	podman = `case $1 in -v) echo "podman version 5.4.0";; image) exit 1;; pull) echo "$2" >"$PATH/pulled";; esac`
	shim   = `echo "Emulate Docker CLI using podman." >&2; ` + podman
	down   = `case $1 in -v) echo "Docker version 28.0.0";; *) echo "no daemon" >&2; exit 1;; esac`
)

// install makes stand-in programs the only ones on PATH.
func install(t *testing.T, scripts map[string]string) (dir string) {
	dir = t.TempDir()
	t.Setenv("PATH", dir)
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEngine(t *testing.T) {
	for _, test := range []struct {
		name, chosen, want, refusal string
		programs                    map[string]string
	}{
		{name: "both", programs: map[string]string{"docker": docker, "podman": podman}, want: "docker"},
		{name: "the shim", programs: map[string]string{"docker": shim, "podman": podman}, want: "podman"},
		{name: "Docker is down", programs: map[string]string{"docker": down, "podman": podman}, want: "podman"},
		{name: "chosen", chosen: "podman", programs: map[string]string{"docker": docker, "podman": podman}, want: "podman"},
		{name: "chosen and down", chosen: "docker", programs: map[string]string{"docker": down, "podman": podman}, refusal: "no daemon"},
		{name: "chosen and missing", chosen: "finch", programs: map[string]string{"docker": docker}, refusal: "not installed"},
		{name: "misspelt", chosen: "podmen", programs: map[string]string{"docker": docker}, refusal: providerVariable},
	} {
		t.Run(test.name, func(t *testing.T) {
			install(t, test.programs)
			t.Setenv(providerVariable, test.chosen)
			got, err := Engine(t.Context())
			if test.refusal == "" && (err != nil || got != test.want) || test.refusal != "" && (err == nil || !strings.Contains(err.Error(), test.refusal)) {
				t.Errorf("got %q and the error %v", got, err)
			}
		})
	}
}

func TestPodmanPullsWhatKindWillLookFor(t *testing.T) {
	dir := install(t, map[string]string{"podman": podman})
	for image, want := range map[string]string{
		"kindest/node:v1":                    "docker.io/kindest/node:v1",
		"kindest/node:v1@sha256:ab":          "docker.io/kindest/node@sha256:ab",
		"node:v1":                            "docker.io/library/node:v1",
		"localhost/node:v1":                  "localhost/node:v1",
		"mirror.example:5000/node@sha256:ab": "mirror.example:5000/node@sha256:ab",
	} {
		err := engine("podman").pull(t.Context(), image, func(string) {})
		if pulled, _ := os.ReadFile(filepath.Join(dir, "pulled")); err != nil || strings.TrimSpace(string(pulled)) != want {
			t.Errorf("for %s it pulled %q, with the error %v", image, pulled, err)
		}
	}
}
