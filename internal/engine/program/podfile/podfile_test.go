package podfile

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestOnlyTheProgramSeesTheFile(t *testing.T) {
	before, _ := os.ReadFile(Path) // there is none, outside a Pod
	if err := Available(); err != nil {
		t.Skip(err)
	}
	const rest = `id -u; pwd; ls -A /var/run/ | grep -vx secrets; ls -A /var/run/lock/ 2>&1; true`
	outside, err := exec.Command("sh", "-c", rest).Output()
	if err != nil {
		t.Fatal(err)
	}
	var inside strings.Builder
	cmd := exec.Command("sh", "-c", `cat "$0"; echo; grep CapAmb /proc/self/status; `+rest, Path)
	cmd.Stdout, cmd.Stderr = &inside, &inside
	if err := Start(cmd); err != nil {
		t.Fatal(err)
	}
	if err, want := cmd.Wait(), fmt.Sprintf("default\nCapAmb:\t%016x\n%s", 0, outside); err != nil || inside.String() != want {
		t.Errorf("%v: the program saw\n%s\nand not\n%s", err, &inside, want)
	}
	if after, _ := os.ReadFile(Path); string(after) != string(before) {
		t.Errorf("the machine's own file now holds %q", after)
	}
}
