// Command dist writes a release: an archive for each platform, the modules that
// exercises need, and their checksums. Run it with make dist.
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/cplab/cplab"
	"github.com/cplab/cplab/internal/base/archive"
	"github.com/cplab/cplab/internal/runner/modules"
)

const checksumsName = "SHA256SUMS"

// release is what the flags ask for.
type release struct {
	dir, version, linkerFlags string
	platforms                 []modules.Platform
}

func main() {
	log.SetFlags(0)
	var r release
	flag.StringVar(&r.dir, "o", "dist", "the folder to write")
	flag.StringVar(&r.version, "version", "", "the release's version")
	flag.StringVar(&r.linkerFlags, "ldflags", "", "the linker's flags")
	flag.Parse()
	for _, name := range flag.Args() {
		system, architecture, ok := strings.Cut(name, "/")
		if !ok {
			log.Fatalf("dist: %q is not a platform, such as linux/amd64", name)
		}
		r.platforms = append(r.platforms, modules.Platform{OS: system, Arch: architecture})
	}
	if len(r.platforms) == 0 || r.version == "" {
		log.Fatal("dist: name a -version and at least one platform, or run: make dist")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := r.write(ctx)
	if stop(); err != nil {
		log.Fatal("dist: ", err)
	}
}

func (r release) write(ctx context.Context) error {
	// No archive of an earlier release may stay beside this one's checksums.
	earlier, _ := filepath.Glob(filepath.Join(r.dir, "cplab-*.tar.gz"))
	for _, name := range append(earlier, filepath.Join(r.dir, checksumsName)) {
		if err := os.RemoveAll(name); err != nil {
			return err
		}
	}
	var checksums bytes.Buffer
	save := func(name string, content []byte) error {
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(content), name)
		log.Printf("%s  %d MB", filepath.Join(r.dir, name), len(content)>>20)
		return archive.Save(filepath.Join(r.dir, name), content)
	}
	for _, platform := range r.platforms {
		log.Printf("Building cplab %s for %s/%s. The first build for a platform takes minutes.", r.version, platform.OS, platform.Arch)
		content, err := r.programArchive(ctx, platform)
		if err != nil {
			return err
		}
		if err := save(folderName(platform)+".tar.gz", content); err != nil {
			return err
		}
	}
	content, err := r.modulesArchive(ctx)
	if err != nil {
		return err
	}
	if err := save(modules.ArchiveName, content); err != nil {
		return err
	}
	return archive.Save(filepath.Join(r.dir, checksumsName), checksums.Bytes())
}

func (r release) modulesArchive(ctx context.Context) ([]byte, error) {
	course, err := modules.Unpack(cplab.Files)
	if err != nil {
		return nil, err
	}
	defer course.Close()
	content, err := course.Archive(ctx, r.version, r.platforms)
	if err != nil {
		return nil, err
	}
	if len(content) > archive.MaxSize {
		return nil, fmt.Errorf("the modules take %d MB, and cplab reads no zip over %d MB", len(content)>>20, archive.MaxSize>>20)
	}
	return content, nil
}
