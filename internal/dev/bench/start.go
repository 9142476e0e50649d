package main

import (
	"log"
	"os"
	"os/exec"
	"time"
)

const startWork = "Start to the first stored GatewayInstance"

func (b *bench) start() ([]row, error) {
	peer, err := b.envtestStart()
	if err != nil {
		return nil, err
	}
	medians, err := alternate(b.rounds, func() (time.Duration, error) { return b.storeFirst("embedded") }, peer)
	if err != nil {
		return nil, err
	}
	rows := []row{faster(startWork, medians[0], "envtest", medians[1], 12)}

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
		return b.storeFirst("kind")
	})
	if err != nil {
		return nil, err
	}
	return append(rows, faster(startWork, medians[0], "a new kind cluster", kind[0], 0)), nil
}

// storeFirst times cplab up, installing the CRD, and creating one object.
func (b *bench) storeFirst(cluster string) (time.Duration, error) {
	up := b.cplab("--cluster", cluster, "up")
	up.Stderr = os.Stderr
	began := time.Now()
	output, err := launch(up)
	if err != nil {
		return 0, err
	}
	defer end(up)
	if err := awaitLine(output, "ready"); err != nil {
		return 0, err
	}
	if err := b.do("crd", "install"); err != nil {
		return 0, err
	}
	err = b.do("object", "create", "chapters/crd/demo.yaml")
	return time.Since(began), err
}
