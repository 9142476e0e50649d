package main

import (
	"log"
	"os"
	"os/exec"
	"time"
)

func (b *bench) start() ([]row, error) {
	suite, err := b.envtestSuite()
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, mark := range []struct {
		line, work string
		target     float64
	}{{"stored", "The same envtest suite, to its first object", 10}, {"installed", "  to just before that create, so with no 2 s sleep", 0}} {
		medians, err := alternate(b.rounds, suite.until(mark.line, b.program(), "run", "--"), suite.until(mark.line))
		if err != nil {
			return nil, err
		}
		rows = append(rows, faster(mark.work, medians[0], "envtest", medians[1], mark.target))
	}
	medians, err := alternate(b.rounds, func() (time.Duration, error) { return b.toReady("embedded") }, b.bareCluster)
	if err != nil {
		return nil, err
	}
	rows = append(rows, faster("Start to ready", medians[0], "kube-apiserver and etcd", medians[1], 10))

	if exec.CommandContext(b.ctx, "docker", "info").Run() != nil {
		log.Println("there is no container engine, so kind is left out")
		return rows, nil
	}
	// cplab keeps and reuses a kind cluster, and down would delete the user's own too.
	if _, kept, err := timed(b.command(b.dir, "docker", "ps", "-aq", "--filter", "name=^cplab-")); err != nil || len(kept) > 0 {
		log.Println("a kind cluster of cplab's exists, so kind is left out; cplab down deletes it")
		return rows, err
	}
	kind, err := alternate(min(b.rounds, 3), func() (time.Duration, error) {
		defer func() { _ = b.cplab("down").Run() }()
		return b.toReady("kind")
	})
	if err != nil {
		return nil, err
	}
	return append(rows, faster("Start to ready", medians[0], "a new kind cluster", kind[0], 0)), nil
}

// toReady times cplab up, which starts a control plane and its gate besides the cluster.
func (b *bench) toReady(cluster string) (time.Duration, error) {
	up := b.cplab("--cluster", cluster, "up")
	up.Stderr = os.Stderr
	began := time.Now()
	output, err := launch(up)
	if err != nil {
		return 0, err
	}
	defer end(up)
	err = awaitLine(output, "ready")
	return time.Since(began), err
}
