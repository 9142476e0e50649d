package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/cplab/cplab/internal/model/state"
)

const (
	streamCount = 1000
	// streamRounds multiplies the rounds, since each is brief and they vary.
	streamRounds = 3
	fleetNode    = "fleet"
	cooling      = 300 * time.Millisecond
)

func (b *bench) streams() (rows []row, err error) {
	for _, clusters := range []int{1, 100} {
		medians, err := b.publishToFleets(clusters)
		if err != nil {
			return nil, err
		}
		work := fmt.Sprintf("One snapshot to %d streams, all ACKed; Clusters in it: %d", streamCount, clusters)
		rows = append(rows, within(work, medians[0], "bare server", medians[1], 2.5))
	}
	return rows, nil
}

func (b *bench) publishToFleets(clusters int) ([]time.Duration, error) {
	up := b.cplab("up")
	if _, err := onTerminal(up); err != nil {
		return nil, err
	}
	defer end(up)
	ours := &labPlane{bench: b, file: filepath.Join(b.dir, "clusters.json")}
	if err := ours.connect(); err != nil {
		return nil, err
	}
	defer ours.fleet.close()

	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	server := b.command(b.dir, self, "-"+bareFlag)
	server.Stderr = os.Stderr
	bare := &barePlane{}
	if bare.orders, err = server.StdinPipe(); err != nil {
		return nil, err
	}
	if bare.replies, err = launch(server); err != nil {
		return nil, err
	}
	defer end(server)
	address, err := bare.replies.ReadString('\n')
	if err == nil {
		bare.fleet, err = connectFleet(b.ctx, strings.TrimSpace(address))
	}
	if err != nil {
		return nil, err
	}
	defer bare.fleet.close()

	return alternate(b.rounds*streamRounds,
		func() (time.Duration, error) { return ours.publish(clusters) },
		func() (time.Duration, error) { return bare.publish(clusters) })
}

// labPlane is cplab up, with its TUI on a terminal.
type labPlane struct {
	*bench
	file    string
	fleet   *fleet
	version int
}

func (p *labPlane) connect() error {
	return p.poll(func() (bool, error) {
		env, err := p.lab.Env(p.ctx)
		if err != nil {
			return false, err
		}
		p.fleet, err = connectFleet(p.ctx, env.XDS)
		return true, err
	})
}

// publish is timed from the command to the last ACK on the timeline.
func (p *labPlane) publish(clusters int) (time.Duration, error) {
	p.version++
	version := strconv.Itoa(p.version)
	if err := writeClusters(p.file, clusters, p.version); err != nil {
		return 0, err
	}
	began := time.Now()
	if err := p.do("xds", "publish", fleetNode, p.file, "--version", version); err != nil {
		return 0, err
	}
	if err := p.fleet.awaitAcks(); err != nil {
		return 0, err
	}
	// Fetching the state is heavy work, which must slow neither this round nor the next.
	// The timeline has the times, so these pauses are in no result.
	time.Sleep(cooling)
	defer time.Sleep(cooling)
	defer runtime.GC()
	var ended time.Time
	err := p.poll(func() (bool, error) {
		current, err := p.lab.State(p.ctx, 0)
		if err != nil {
			return true, err
		}
		for _, event := range current.Events {
			if event.Kind == "ack" && event.Time.After(ended) {
				ended = event.Time
			}
		}
		return ended.After(began) && countAcked(current, version) == streamCount, nil
	})
	return ended.Sub(began), err
}

func countAcked(s *state.State, version string) (acked int) {
	for _, stream := range s.Streams {
		if stream.Types["CDS"].Acked == version {
			acked++
		}
	}
	return acked
}

// barePlane is the process that runs serveBare.
type barePlane struct {
	orders  io.Writer
	replies *bufio.Reader
	fleet   *fleet
}

func (p *barePlane) publish(clusters int) (time.Duration, error) {
	began := time.Now()
	fmt.Fprintln(p.orders, clusters)
	err := awaitLine(p.replies, allAcked)
	return time.Since(began), errors.Join(err, p.fleet.awaitAcks())
}
