package podfile

import (
	"errors"
	"os/exec"
)

// Available says why a program cannot be given the file.
func Available() error { return errors.New("macOS has no mount namespaces") }

// Start is cmd.Start.
func Start(cmd *exec.Cmd) error { return cmd.Start() }
