package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/runner/modules"
)

const (
	mainPackage = "./cmd/cplab"
	programName = "cplab"
	noticesName = "THIRD_PARTY_NOTICES.txt"
)

// manual matches the files of the repository that go beside the program.
var manual = []string{"LICENSE", "README*.md", "docs/*"}

func folderName(p modules.Platform) string { return "cplab-" + p.OS + "-" + p.Arch }

// programArchive builds cplab, and packs it with its manual and its notices.
func (r release) programArchive(ctx context.Context, platform modules.Platform) ([]byte, error) {
	temp, err := os.MkdirTemp("", "cplab-dist")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	program := filepath.Join(temp, programName)
	if _, err := runGo(ctx, platform, "build", "-ldflags="+r.linkerFlags, "-o", program, mainPackage); err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	if files[programName], err = os.ReadFile(program); err != nil {
		return nil, err
	}
	packages, err := linkedPackages(ctx, platform)
	if err != nil {
		return nil, err
	}
	if files[noticesName], err = notices(packages); err != nil {
		return nil, err
	}
	for _, pattern := range manual {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no %s; run this at the root of the repository", pattern)
		}
		for _, name := range names {
			if files[name], err = os.ReadFile(name); err != nil {
				return nil, err
			}
		}
	}
	return tarball(folderName(platform), files)
}

// runGo keeps the environment, which has the Makefile's flags.
func runGo(ctx context.Context, platform modules.Platform, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), platform.Env()...), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return output, nil
}

// tarball puts files in one folder of a .tar.gz, which is the same for the same files.
func tarball(folder string, files map[string][]byte) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	writer := tar.NewWriter(compressor)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &tar.Header{Name: path.Join(folder, name), Size: int64(len(files[name])), Mode: 0o644, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if name == programName {
			header.Mode = 0o755
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return out.Bytes(), err
}
