package kind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"sigs.k8s.io/kind/pkg/apis/config/defaults"
	"sigs.k8s.io/kind/pkg/cluster"
	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/cluster/nodeutils"
	kindexec "sigs.k8s.io/kind/pkg/exec"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
)

const (
	// finishedFile is written on the node last of all, and holds its image's name.
	// A cluster without it was interrupted, though kind lists it like any other.
	finishedFile = "/kind/cplab-node-image"

	// wakeLimit lets a kept cluster come back after the engine has restarted.
	wakeLimit = 45 * time.Second
	// startLimit bounds a new cluster's way from an API server to a ready node.
	startLimit = 3 * time.Minute
)

// reuse connects to a cluster that exists, and first starts its node if that has
// stopped, as it does with the machine.
func (c *Clusters) reuse(ctx context.Context, e engine, name string, node nodes.Node, health probe) (*Cluster, error) {
	if output, err := e.command(ctx, "start", node.String()).CombinedOutput(); err != nil {
		return nil, i18n.Errorf("its node does not start: %s", lastLine(output))
	}
	image, err := kindexec.Output(node.CommandContext(ctx, "cat", finishedFile))
	if err != nil {
		return nil, i18n.Errorf("cplab did not create it, or did not finish")
	}
	if c.Image != "" && c.Image != string(image) {
		return nil, i18n.Errorf("it needs --node-image %s, and not %s", string(image), c.Image)
	}
	c.progress.set(name, i18n.T("checking its health"))
	kept, err := connect(ctx, e.provider(), name, wakeLimit, health)
	return kept, explained(err)
}

// reuseOrCreate replaces a cluster that it cannot reuse.
func (c *Clusters) reuseOrCreate(ctx context.Context, e engine, name string, existing []nodes.Node) (*Cluster, error) {
	report := func(doing string) { c.progress.set(name, doing) }
	if len(existing) > 0 {
		if kept, err := c.reuse(ctx, e, name, existing[0], (*Cluster).health); err == nil {
			return kept, nil
		}
	}
	// Neither an interrupted health check nor a misspelt image may cost a kept cluster.
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	image := cmp.Or(c.Image, defaults.Image)
	if err := e.pull(ctx, image, report); err != nil {
		return nil, err
	}
	if len(existing) > 0 {
		report(i18n.T("replacing it"))
		if err := remove(e, name); err != nil {
			return nil, err
		}
	}
	created, err := create(ctx, e, name, image, report)
	if err != nil {
		report(i18n.T("deleting it"))
		return nil, errors.Join(explained(err), remove(e, name))
	}
	return created, nil
}

func create(ctx context.Context, e engine, name, image string, report func(string)) (*Cluster, error) {
	provider := e.provider(cluster.ProviderWithLogger(stageLogger{report: report}))
	created := make(chan error, 1)
	go func() {
		created <- withScratchKubeconfig(func(path string) error {
			return provider.Create(name, cluster.CreateWithNodeImage(image), cluster.CreateWithKubeconfigPath(path))
		})
	}()
	select {
	case err := <-created:
		if err != nil {
			return nil, err
		}
	case <-ctx.Done():
		abort(e, name, created)
		return nil, context.Cause(ctx)
	}

	all, err := provider.ListNodes(name)
	if err != nil {
		return nil, err
	}
	report(i18n.T("waiting for its node"))
	connected, err := connect(ctx, provider, name, startLimit, (*Cluster).health)
	if err != nil {
		return nil, err
	}
	return connected, finish(ctx, all, image)
}

func finish(ctx context.Context, all []nodes.Node, image string) error {
	node, err := nodeutils.BootstrapControlPlaneNode(all)
	if err != nil {
		return err
	}
	if err := loadIdleImage(ctx, node); err != nil {
		return err
	}
	return nodeutils.WriteFile(node, finishedFile, image)
}

// abort ends a Create, which takes no context, by deleting the node under it. It
// keeps on until Create returns, since the node may not exist yet.
func abort(e engine, name string, created <-chan error) {
	for {
		_ = remove(e, name) // the caller does so once more, and reports on that
		select {
		case <-created:
			return
		case <-time.After(200 * time.Millisecond):
		}
	}
}

func remove(e engine, name string) error {
	return withScratchKubeconfig(func(path string) error { return explained(e.provider().Delete(name, path)) })
}

// withScratchKubeconfig gives kind a file to rewrite in place of the user's.
func withScratchKubeconfig(use func(path string) error) error {
	dir, err := rundir.Claim("")
	if err != nil {
		return err
	}
	defer dir.Release()
	return use(filepath.Join(dir.Path, "kubeconfig"))
}

// explained adds the last words of the command that failed, which kind's errors omit.
func explained(err error) error {
	if run := kindexec.RunErrorForError(err); run != nil && len(run.Output) > 0 {
		return fmt.Errorf("%w\n%s", err, lastLine(run.Output))
	}
	return err
}
