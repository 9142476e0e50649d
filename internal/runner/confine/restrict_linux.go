package confine

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/landlock-lsm/go-landlock/landlock"
)

// On Linux the launcher confines itself, and needs no program around it.

func wrapperWorks() bool { return false }

func (*Cell) wrapper(string, []uint16) []string { return nil }

// restrict confines this process to its working folder and to ports.
func restrict(ports []uint16, listen uint16) error {
	rules := []landlock.Rule{
		landlock.RWDirs("."),
		landlock.ROFiles(filepath.Join("..", programName)).IgnoreIfMissing(), // a probe has none
		landlock.RWFiles(os.DevNull),
		landlock.ROFiles("/etc/hosts").IgnoreIfMissing(), // envtest cannot start unless localhost resolves
		landlock.RODirs(systemFolders...).IgnoreIfMissing(),
		landlock.BindTCP(0), // a port of the kernel's choosing
		landlock.BindTCP(listen),
	}
	for _, port := range ports {
		rules = append(rules, landlock.ConnectTCP(port))
	}
	if err := landlock.V10.BestEffort().Restrict(rules...); err != nil {
		return fmt.Errorf("apply Landlock's rules: %w", err)
	}
	if err := filterSystemCalls(); err != nil {
		return fmt.Errorf("apply the seccomp filter: %w", err)
	}
	return nil
}
