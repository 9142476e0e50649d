// Package envoy finds a real Envoy, runs it on loopback, and reads its admin API.
package envoy

import (
	"os"
	"os/exec"
	"path/filepath"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Variable is the environment variable that names the program.
const Variable = "CPLAB_ENVOY"

// Find returns the absolute path of the Envoy that Variable names, or else of the one on PATH.
// Its error is one of the environment, and says what to do.
func Find() (path string, err error) {
	if named := os.Getenv(Variable); named != "" {
		if path, err = exec.LookPath(named); err != nil {
			return "", fault.Environment.Wrap(i18n.Errorf("%s is %q, which is not a program; correct it, or unset it to use the envoy on PATH", Variable, named))
		}
	} else if path, err = exec.LookPath("envoy"); err != nil {
		return "", fault.Environment.Wrap(i18n.Errorf("there is no envoy on PATH; install one, or set %s to it (cplab doctor says how)", Variable))
	}
	path, err = filepath.Abs(path)
	return path, fault.Environment.Wrap(err)
}
