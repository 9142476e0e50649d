package loop

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// RegistryURL is where the registry is, once the part has started.
func (p *Part) RegistryURL() string { return p.registry.URL }

// programResource reads the argument of a watch command in a lab with a whole program, which
// may watch any kind, now or later.
func (v vocabulary) programResource(args []string) (resource, warning string, err error) {
	watched := WatchedResources(v.State())
	switch {
	case len(args) > 0:
		if resource, err = v.cluster.Resource(args[0]); err != nil {
			return "", "", err
		}
	case len(watched) == 1:
		resource = watched[0]
	default:
		return "", "", i18n.Errorf("name the resource; the program view lists those that the program watches")
	}
	if programWatch(v.State(), resource).Opened == 0 {
		warning = i18n.T("Warning: the program has never watched %s.", resource)
	}
	return resource, warning, nil
}

func programWatch(s *state.State, resource string) state.ProgramWatch {
	if i := slices.IndexFunc(s.Program.Watches, func(w state.ProgramWatch) bool { return w.Resource == resource }); i >= 0 {
		return s.Program.Watches[i]
	}
	return state.ProgramWatch{}
}

// firstBackoffs covers a client's first waits before it lists again. A program may never do so.
const firstBackoffs = 5 * time.Second

// endProgramWatch returns once the program has opened its next watch, or has ended, or is slow to.
func (v vocabulary) endProgramWatch(ctx context.Context, resource string, end func() bool) error {
	before := programWatch(v.State(), resource)
	if !end() {
		return i18n.Errorf("no watch on %s is open", resource)
	}
	ctx, cancel := v.lab.WithPatience(ctx, firstBackoffs, engine.ErrOutOfPatience)
	defer cancel()
	err := v.store.Await(ctx, func() bool {
		s := v.store.Whole()
		return !s.Code.Running || programWatch(s, resource).Opened > before.Opened
	})
	if errors.Is(err, engine.ErrOutOfPatience) {
		v.store.Emit(state.Event{Source: state.SourceCode, Kind: "unwatched", Failed: true, Message: i18n.Say("the program has not watched %s again", resource)}, nil)
		return nil
	}
	return err
}
