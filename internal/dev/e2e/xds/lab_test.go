// Package xds tests the xDS side as a whole: host, gate, clients and why, in a real lab.
package xds_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	discovery "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/engine/xds"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

func TestMain(m *testing.M) {
	runner.RunIfChild(map[string]func() host.Program{"lab/xds": func() host.Program { return xdshost.Program(xdshost.Hooks{}) }})
	leaktest.Main(m)
}

type lab struct {
	*session.Lab
	t     *testing.T
	files engine.Files
}

// start returns a lab with the backends blue and green, the chapter's files, the pieces, and testdata.
func start(t *testing.T, lines ...string) *lab {
	t.Helper()
	return startWith(t, xds.Options{}, lines...)
}

func startWith(t *testing.T, options xds.Options, lines ...string) *lab {
	t.Helper()
	r, err := session.Start(t.Context(), session.Options{Parts: []string{state.PartXDS}, XDS: options})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	l := &lab{Lab: r, t: t, files: engine.Files{Dir: "testdata", Lesson: map[string]engine.File{}}}
	for _, name := range []string{"shop.yaml", "shop-envoy.yaml", "blue.yaml", "green.yaml"} {
		data, err := os.ReadFile(filepath.Join("../../../../chapters/xds", name))
		if err != nil {
			t.Fatal(err)
		}
		l.files.Lesson[name] = engine.File{Path: name, Data: data}
	}
	addPieces(l.files.Lesson)
	l.do(append([]string{"backend start blue green"}, lines...)...)
	return l
}

func (l *lab) try(line string) error {
	args, err := engine.Split(line)
	if err == nil {
		_, err = l.Do(l.t.Context(), args, l.files)
	}
	return err
}

// do runs commands. One that begins with ! must fail.
func (l *lab) do(lines ...string) {
	l.t.Helper()
	for _, line := range lines {
		line, fails := strings.CutPrefix(line, "! ")
		if err := l.try(line); (err != nil) != fails {
			l.t.Fatalf("%s: error %v, want failure %t", line, err, fails)
		}
	}
}

// await waits for something that a client from outside the lab brings about.
func (l *lab) await(ready func(*state.State) bool) bool {
	ctx, cancel := context.WithTimeout(l.t.Context(), engine.Patience)
	defer cancel()
	for {
		current, changed := l.Store.Current()
		if ready(current) {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// dial connects as someone else's client would.
func (l *lab) dial() *grpc.ClientConn {
	l.t.Helper()
	channel, err := grpc.NewClient("passthrough:///"+l.XDSAddress(), grpc.WithNoProxy(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() { _ = channel.Close() })
	return channel
}

// outsider sends first, and then whatever reply makes of each response, unless that is nil.
func (l *lab) outsider(first *discovery.DiscoveryRequest, reply func(*discovery.DiscoveryResponse) *discovery.DiscoveryRequest) {
	l.t.Helper()
	stream, err := discovery.NewAggregatedDiscoveryServiceClient(l.dial()).StreamAggregatedResources(l.t.Context())
	if err == nil {
		err = stream.Send(first)
	}
	if err != nil {
		l.t.Fatal(err)
	}
	go func() {
		for {
			response, err := stream.Recv()
			if err != nil || reply != nil && stream.Send(reply(response)) != nil {
				return
			}
		}
	}()
}
