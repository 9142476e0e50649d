package liblog

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheLogIsPrivateBoundedAndNamedOnceUsed(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	fmt.Fprintln(Writer, "too early")
	if _, err := Open(); err != nil || Path() != "" {
		t.Fatalf("an unused log is named %q (%v)", Path(), err)
	}
	fmt.Fprintln(Writer, strings.Repeat("x", largest))
	fmt.Fprintln(Writer, "the cause")

	text, _ := os.ReadFile(Path())
	info, err := os.Stat(Path())
	if err != nil || string(text) != "the cause\n" || info.Mode().Perm() != 0o600 {
		t.Errorf("the log has %d bytes, and is %v (%v)", len(text), info, err)
	}
}
