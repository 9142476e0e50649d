package rig

import (
	"context"
	"os"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/embedded"
	"github.com/cplab/cplab/internal/cluster/insides"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
)

// clusterPart is all of the Kubernetes side that is not in the child.
type clusterPart struct {
	mirror  *mirror.Mirror
	gate    *apigate.Gate
	insides *insides.Insides
	user    *objects.Client
}

func (r *Rig) startCluster(ctx context.Context) error {
	cluster, err := embedded.Start(r.dir.Path)
	if err != nil {
		return err
	}
	r.onClose(cluster.Close)

	c := &clusterPart{}
	if c.mirror, err = mirror.Start(ctx, r.Store, cluster.Config()); err != nil {
		return err
	}
	r.onClose(c.mirror.Close)
	if c.gate, err = apigate.Start(r.Store, cluster.Config(), apigate.Hooks{Arriving: r.awaitNotes, Written: c.mirror.CatchUp}); err != nil {
		return err
	}
	r.onClose(c.gate.Close)
	if c.user, err = objects.NewClient(c.gate.Config(apigate.User), cluster.Config()); err != nil {
		return err
	}
	c.insides = insides.New(r.Store, c.mirror, c.gate)
	r.cluster = c

	if path := r.options.Kubeconfig; path != "" {
		r.onClose(func() { _ = os.Remove(path) })
		return c.gate.WriteKubeconfig(path)
	}
	return nil
}
