package confine

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
)

// On macOS sandbox-exec confines the launcher, which has nothing more to give up.

func restrict([]uint16, uint16) error { return nil }

// wrapperWorks is false if a program cannot even do what it is allowed under the profile.
// Apple documents neither the tool nor its language, and a student's own check must still run.
var wrapperWorks = sync.OnceValue(func() bool {
	_, err := probe(context.Background(), true)
	return err == nil
})

const profile = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read-metadata)
(allow signal process-info* (target self))
(allow file-read* file-map-executable (literal "/") (literal (param "LAUNCHER")) (literal (param "PROGRAM"))
  (subpath "/System/Library") (subpath "/System/Volumes/Preboot/Cryptexes") (subpath "/private/var/db/dyld")
  (subpath "/private/var/db/timezone") (literal "/dev/urandom"))
(allow file* (subpath (param "HOME")) (literal "/dev/null"))
(allow network-bind network-inbound (local tcp "localhost:*"))
`

// wrapper returns the command that the launcher runs under.
func (c *Cell) wrapper(launcher string, ports []uint16) []string {
	var rules strings.Builder
	for _, folder := range systemFolders {
		fmt.Fprintf(&rules, "(allow file-read* file-map-executable (subpath %q))\n", folder)
	}
	for _, port := range ports {
		fmt.Fprintf(&rules, "(allow network-outbound (remote tcp \"localhost:%d\"))\n", port)
	}
	// The rules see real paths, and both /tmp and /var are links.
	launcher, _ = filepath.EvalSymlinks(launcher)
	cell, _ := filepath.EvalSymlinks(c.dir.Path)
	return []string{
		"/usr/bin/sandbox-exec", "-p", profile + rules.String(), "-D", "LAUNCHER=" + launcher,
		"-D", "PROGRAM=" + filepath.Join(cell, programName), "-D", "HOME=" + filepath.Join(cell, homeName),
	}
}
