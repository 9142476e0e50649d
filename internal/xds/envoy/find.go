// Package envoy finds a real Envoy, runs it on loopback, and reads its admin API.
package envoy

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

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
		return "", fault.Environment.Wrap(i18n.Errorf("there is no envoy on PATH; install one from envoyproxy.io, or set %s to it", Variable))
	}
	path, err = filepath.Abs(path)
	return path, fault.Environment.Wrap(err)
}

// buildVersion finds the release in COMMIT/1.40.0/Clean/RELEASE/BoringSSL.
var buildVersion = regexp.MustCompile(`/(\d+\.\d+\.[^/]+)/`)

func releaseIn(build string) string {
	if match := buildVersion.FindStringSubmatch(build); match != nil {
		return match[1]
	}
	return ""
}

// Version runs what Find finds, to learn that it works and which release it is.
func Version(ctx context.Context) (path, version string, err error) {
	if path, err = Find(); err != nil {
		return "", "", err
	}
	output, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return path, "", i18n.Errorf("%s did not start: %v", path, err)
	}
	if version = releaseIn(string(output)); version == "" {
		return path, "", i18n.Errorf("%s does not say that it is Envoy, when asked for --version", path)
	}
	return path, version, nil
}
