package confine

import (
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	RunIfLauncher()
	m.Run()
}

func TestProbe(t *testing.T) {
	enforced, err := Probe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%+v", enforced)
	// Elsewhere the kernel may be an old one.
	if want := (Enforced{Files: true, Network: true, Processes: true, Unprivileged: true}); os.Getenv("CI") != "" && enforced != want {
		t.Errorf("got %+v, want %+v", enforced, want)
	}
}
