package engine

import (
	"context"
	"os"

	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/embedded"
	"github.com/cplab/cplab/internal/cluster/informers"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
)

// clusterPart is all of the Kubernetes side that is not in the child.
type clusterPart struct {
	kind    *kind.Cluster // nil on the embedded cluster
	mirror  *mirror.Mirror
	gate    *apigate.Gate
	insides *informers.Dumps
	user    *objects.Client
}

// server is the embedded cluster, or a kind one.
type server interface {
	Config() *rest.Config
	Close()
}

func (r *Lab) startCluster(ctx context.Context) error {
	c := &clusterPart{}
	var cluster server
	var err error
	if r.options.Kind == nil {
		cluster, err = embedded.Start(embedded.Options{Dir: r.dir.Path, Kubectl: r.options.Kubeconfig != "", Failed: r.breakDown})
	} else {
		c.kind, err = r.options.Kind.Borrow(ctx, r.options.Chapter)
		cluster = c.kind
	}
	if err != nil {
		return err
	}
	r.onClose(cluster.Close)

	if c.mirror, err = mirror.Start(ctx, r.Store, cluster.Config()); err != nil {
		return err
	}
	r.onClose(c.mirror.Close)
	if c.gate, err = apigate.Start(r.Store, cluster.Config(), apigate.Hooks{Arriving: r.awaitNotes, Written: c.mirror.CatchUp, Redefined: c.mirror.Redefined}); err != nil {
		return err
	}
	r.onClose(c.gate.Close)
	if c.user, err = objects.NewClient(c.gate.Config(apigate.User), cluster.Config()); err != nil {
		return err
	}
	c.insides = informers.New(r.Store, c.mirror, c.gate)
	r.cluster = c

	if path := r.options.Kubeconfig; path != "" {
		r.onClose(func() { _ = os.Remove(path) })
		return c.gate.WriteKubeconfig(path)
	}
	return nil
}

// unsettled says what the cluster itself has yet to do. The caller holds the store's lock.
func (c *clusterPart) unsettled() string {
	if reason := c.mirror.Unsettled(); reason != "" || c.kind == nil || c.gate.Looping() {
		return reason
	}
	return kind.Unsettled(c.mirror.Objects)
}

// RunPods lets a kind cluster's node take Pods, which stay Pending until then. The
// embedded cluster has no node.
func (r *Lab) RunPods(ctx context.Context) error {
	if r.cluster == nil || r.cluster.kind == nil {
		return nil
	}
	return fault.Environment.Wrap(r.cluster.kind.RunPods(ctx))
}
