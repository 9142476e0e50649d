package session

import (
	"context"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/loop"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/gate"
)

// surroundings implements program.Surroundings.
type surroundings struct {
	lab    *Lab
	worker *loop.Part
	// serves is where the program is the control plane, or "".
	serves string
}

func (s surroundings) Link() (runner.Link, error) {
	link := runner.Link{Env: []string{"CPLAB_XDS=" + s.lab.XDSAddress()}}
	if !s.lab.Has(state.PartCluster) {
		return link, nil
	}
	var err error
	link.Ports, err = s.worker.Ports()
	link.Env = append(link.Env, "CPLAB_REGISTRY="+s.worker.RegistryURL())
	return link, err
}

func (s surroundings) Fill(file engine.File) ([]byte, error) {
	return envoyfile.Expand(file.Path, file.Data, s.lab.xds.Backends.Variable)
}

// Restarting keeps new streams waiting, which spares their clients a back-off.
func (s surroundings) Restarting() func() error {
	if s.serves == "" {
		return func() error { return nil }
	}
	s.lab.xds.Gate.Disconnect()
	return func() error { return s.lab.xds.Gate.Connect(s.serves, gate.WireOnly) }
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
