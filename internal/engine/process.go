package engine

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/wire"
)

// process is the child, and the goroutine that keeps the state in step with it.
type process struct {
	child    *runner.Child
	origin   string
	changed  chan struct{}
	stop     context.CancelFunc
	followed chan struct{} // closed when follow returns
	// endReported is set by the first barrier after it ends, which is the one that fails.
	endReported atomic.Bool

	// The store's lock guards these.
	ended       error // why, if it ended by itself
	loopStarted bool
	running     bool // the last dump found the exercise's code executing
	asked       int  // barriers that have asked for a dump
	dumped      int  // the value of asked when the last dump that was applied began
}

func (p *process) signal() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// executable returns the exercise, or else the linked program for the lab's parts.
func (r *Lab) executable() (runner.Executable, error) {
	if r.options.Code != nil {
		return r.options.Code()
	}
	var hosts []string
	for _, part := range []string{state.PartInformer, state.PartController, state.PartXDS} {
		if r.has(part) {
			hosts = append(hosts, part)
		}
	}
	return runner.Linked("lab/"+strings.Join(hosts, "+"), runner.OriginLab)
}

func (r *Lab) startCode(ctx context.Context) error {
	code, err := r.executable()
	if err != nil || !r.has(state.PartXDS) && !r.hasLoop() {
		return err
	}
	p := &process{origin: code.Origin, changed: make(chan struct{}, 1), followed: make(chan struct{})}
	p.child, err = runner.Start(code, r.portsFor(code), runner.Observer{
		Changed: p.signal,
		Note:    r.recordNote,
		Printed: func(line string) {
			r.Store.Emit(state.Event{Source: state.SourceCode, Kind: "print", Summary: line}, nil)
		},
		Ended: func(reason error) { r.recordEnd(p, reason) },
	})
	if err != nil {
		return err
	}
	following, stop := context.WithCancel(context.Background())
	p.stop = stop
	r.Store.Update(func() { r.process = p })

	if r.xds != nil {
		var address string
		if address, err = call(ctx, r, wire.XDSStart, r.xds.options); err == nil {
			err = r.xds.gate.Connect(address)
		}
	}
	go r.follow(following, p)
	return err
}

// portsFor returns those of the lab's servers that code may reach. Only confined code
// waits for the cluster to have them.
func (r *Lab) portsFor(code runner.Executable) (ports []uint16) {
	if !code.Confined {
		return nil
	}
	<-r.serving
	var servers []string
	if r.cluster != nil {
		servers = append(servers, r.cluster.gate.Config(apigate.Controller).Host)
	}
	if r.controller.registry != nil {
		servers = append(servers, r.controller.registry.URL)
	}
	for _, server := range servers {
		address, _ := url.Parse(server) // the lab made it
		ports = append(ports, netip.MustParseAddrPort(address.Host).Port())
	}
	return ports
}

func (r *Lab) stopCode() {
	p := r.currentProcess()
	if p == nil {
		return
	}
	p.stop()
	<-p.followed
	if r.xds != nil {
		// First, so that no client opens a stream to a control plane that is ending.
		r.xds.gate.Disconnect()
	}
	p.child.Stop()
}

func (r *Lab) currentProcess() (p *process) {
	r.Store.Locked(func() { p = r.process })
	return p
}

func (r *Lab) recordNote(note wire.Note) {
	event := state.Event{Source: note.Source, Kind: note.Kind, Subject: note.Subject, Gist: note.Gist, Summary: note.Text, Failed: note.Failed}
	if note.Source != state.SourceCache {
		event.Actor = apigate.Controller
	}
	r.Store.Emit(event, nil)
}

// awaitNotes returns once every note that the child has sent is on the timeline.
// Notes and requests travel separately, and a round must come before its requests.
func (r *Lab) awaitNotes(ctx context.Context) {
	_, _ = runner.Call(ctx, r.currentProcess().child, wire.Ping, wire.None{}) // its end is reported elsewhere
}

func (r *Lab) recordEnd(p *process, reason error) {
	if r.xds != nil {
		r.xds.gate.Disconnect()
	}
	r.Store.Record(func(emit state.Emit) {
		p.ended = reason
		headline, _, _ := strings.Cut(reason.Error(), "\n")
		emit(state.Event{Source: state.SourceCode, Kind: "crash", Failed: true, Summary: headline}, reason.Error)
	})
}

// A slow dump waits for a lull, so that looking at a large lab does not take most of its time.
const (
	slowDump   = 10 * time.Millisecond
	lull       = 4 * time.Millisecond
	longestGap = 400 * time.Millisecond
)

// follow takes a dump whenever the child announces a change or a barrier asks.
func (r *Lab) follow(ctx context.Context, p *process) {
	defer close(p.followed)
	for took := time.Duration(0); ; {
		select {
		case <-p.changed:
		case <-ctx.Done():
			return
		}
		if took >= slowDump {
			r.awaitLull(ctx, min(10*took, longestGap))
		}
		select {
		case <-p.changed: // this dump covers it
		default:
		}
		began := time.Now()
		// An error means that the child has ended, which recordEnd announces.
		_ = r.dump(ctx, p)
		took = time.Since(began)
	}
}

func (r *Lab) awaitLull(ctx context.Context, limit time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for seen := int64(0); seen != r.Store.Revision(); {
		seen = r.Store.Revision()
		select {
		case <-time.After(lull):
		case <-ctx.Done():
			return
		}
	}
}

func (r *Lab) dump(ctx context.Context, p *process) error {
	var asked int
	var barrier, hasLoop, running bool
	r.Store.Locked(func() { asked, barrier, hasLoop = p.asked, p.asked > p.dumped, p.loopStarted })
	if hasLoop {
		dump, err := runner.Call(ctx, p.child, wire.LoopDump, wire.DumpOptions{Barrier: barrier})
		if err != nil {
			return err
		}
		running = dump.Running
		r.cluster.insides.Apply(&dump)
	}
	if r.xds != nil {
		dump, err := runner.Call(ctx, p.child, wire.XDSDump, wire.None{})
		if err != nil {
			return err
		}
		r.xds.gate.Apply(dump)
	}
	r.Store.Update(func() { p.dumped, p.running = asked, running })
	return nil
}

var errOutOfPatience = errors.New("out of patience")

// WithPatience returns a context that ends with cause once the lab and its child have had limit to work.
func (r *Lab) WithPatience(ctx context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	if p := r.currentProcess(); p != nil {
		return patience.WithLimit(ctx, limit, cause, p.child.PID())
	}
	return patience.WithLimit(ctx, limit, cause)
}

// MachineFault returns what the machine has done to the lab, if anything: a full disk, or
// a child that was killed. No failure in such a lab says anything about the code.
func (r *Lab) MachineFault(ctx context.Context) error {
	err := context.Cause(r.closing)
	if err == nil && r.currentProcess() != nil {
		// The effects of a kill can show before the news of it, which this waits for.
		_, err = call(ctx, r, wire.Ping, wire.None{})
	}
	if fault.KindOf(err) != fault.Environment {
		return nil
	}
	return err
}

// call runs a method in the child, and ends a child that does not answer.
func call[P, R any](ctx context.Context, r *Lab, method wire.Method[P, R], params P) (result R, err error) {
	p := r.currentProcess()
	var ended error
	r.Store.Locked(func() { ended = p.ended })
	if ended != nil {
		return result, i18n.Errorf("%w\nStart it again with: code restart", ended)
	}
	ctx, cancel := r.WithPatience(ctx, r.options.Patience, errOutOfPatience)
	defer cancel()
	result, err = runner.Call(ctx, p.child, method, params)
	if errors.Is(err, errOutOfPatience) {
		err = p.child.StopHung(r.options.Patience)
	}
	return result, fault.Failed.Wrap(err)
}
