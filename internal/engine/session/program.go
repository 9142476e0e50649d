package session

import (
	"context"

	"github.com/cplab/cplab/internal/engine/loop"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/runner"
)

// link is how a whole program reaches the parts of its lab, other than the cluster.
func (l *Lab) link(worker *loop.Part) (runner.Link, error) {
	ports, err := worker.Ports()
	return runner.Link{Env: []string{"CPLAB_XDS=" + l.XDSAddress(), "CPLAB_REGISTRY=" + worker.RegistryURL()}, Ports: ports}, err
}

func (l *Lab) prepare(ctx context.Context, options Options) error {
	if options.Prepare == nil {
		return nil
	}
	if err := options.Prepare(ctx, l); err != nil || l.Program == nil {
		return err
	}
	return l.Program.Launch(ctx)
}

// TakeWrites returns a program's writes since the last call, and the changes that others have made.
func (l *Lab) TakeWrites() (writes, changes []schedule.Write) { return l.cluster.Gate.TakeWrites() }
