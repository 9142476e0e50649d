package cli

import (
	"context"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/runner/confine"
)

// requireConfinement fails unless strangers' code is seen to be kept from the marker's files.
func requireConfinement(ctx context.Context) error {
	enforced, err := confine.Probe(ctx)
	if err != nil {
		return fault.Environment.Wrap(i18n.Errorf("cannot tell whether this machine confines students' code: %w; run cplab doctor, or mark with --unconfined", err))
	}
	if !enforced.Files {
		return fault.Environment.Wrap(i18n.Errorf("this machine cannot keep students' code from your files and the answers; mark on a Linux with Landlock (5.13 or later), or accept that with --unconfined"))
	}
	return nil
}
