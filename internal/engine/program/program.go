// Package program is the part of a lab whose code under study is a whole program, in any
// language. The lab sees its requests, its output and whether it is using a core, and no more.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/charmbracelet/x/ansi"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/cluster"
	"github.com/cplab/cplab/internal/engine/program/podfile"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
)

// DefaultQuiet is a Quiet that suits a person at a prompt.
const DefaultQuiet = 300 * time.Millisecond

// Options says what the program is.
type Options struct {
	Command runner.Command
	// Project, unless it is nil, takes the place of Command.
	Project *Project
	// Quiet is how long the barrier wants the program to have done nothing. With zero it does not
	// wait for the program at all, which is for a caller that uses Await.
	Quiet time.Duration
	// Webhooks, unless it is nil, are called from the program's first start on.
	Webhooks *Webhooks
}

// Surroundings is the rest of a program's lab, once that has started.
type Surroundings interface {
	// Link gives the way to the other parts.
	Link() (runner.Link, error)
	// Fill replaces each ${NAME.port} in a file.
	Fill(engine.File) ([]byte, error)
	// Restarting is called as the program is about to start, and what it returns once it has.
	Restarting() (started func() error)
}

// Part does not start the program with the lab. Launch does, and so does the command code restart.
type Part struct {
	lab          *engine.Lab
	store        *state.Store
	cluster      *cluster.Part // nil if the lab has none
	options      Options
	surroundings Surroundings
	origin       string
	files        map[string][]byte // a project's folder; only commands touch it
	client       dynamic.Interface // the lab's own
	temp         *rundir.Dir       // has the webhooks' certificate
	detached     chan state.Reply  // of a program get --detach; only commands touch it
	exited       chan int

	// The store's lock guards these.
	run      *run // nil before the first start
	starts   int
	log      []string
	logAtPut int
	reply    state.Reply
}

// run is one life of the program. The store's lock guards it.
type run struct {
	*runner.Program
	killed    bool // by the lab
	awaited   bool // its end is no crash
	over      bool
	listening bool
	ended     error  // why, if it ended by itself
	reported  bool   // a barrier has failed for that
	advice    string // what its output suggests, should it end
}

// New returns the part.
func New(lab *engine.Lab, server *cluster.Part, options Options, surroundings Surroundings) *Part {
	if !lab.Has(state.PartCluster) {
		server = nil
	}
	if electsLeader(options.Command.Args) {
		options.Command.Launch = podfile.Start
	}
	return &Part{
		lab: lab, store: lab.Store.For(state.ShareProgram | state.ShareCode), cluster: server, options: options,
		surroundings: surroundings, origin: runner.OriginYours, exited: make(chan int, 1),
	}
}

// Start implements engine.Part.
func (p *Part) Start(context.Context) (err error) {
	if p.options.Project != nil {
		if err := p.build(); err != nil || p.cluster == nil {
			return err
		}
	}
	if err := p.lab.AwaitPart(p.cluster); err != nil {
		return err
	}
	p.cluster.Gate.FollowProgram()
	p.client, err = dynamic.NewForConfig(p.cluster.Gate.AddActor(state.SourceLab))
	return fault.Environment.Wrap(err)
}

// Stop implements engine.Part.
func (p *Part) Stop() {
	if p.kill(); p.options.Project != nil {
		p.options.Project.Port.release()
	}
	if p.temp != nil {
		p.temp.Release()
	}
}

func (p *Part) kill() {
	if r := p.disown(); r != nil {
		r.Kill()
	}
}

// disown returns the current run, whose end is no crash from now on.
func (p *Part) disown() (r *run) {
	p.store.Update(func() {
		if r = p.run; r != nil {
			r.killed = true
		}
	})
	return r
}

// Launch kills the program if it is running, and starts it. It does not wait for it to connect.
// The caller must not have another Launch, or a code restart, under way.
func (p *Part) Launch(ctx context.Context) error { return p.launch(ctx, false, nil) }

func (p *Part) launch(ctx context.Context, toEnd bool, args []string) error {
	p.kill()
	link, err := p.link(ctx)
	if err != nil {
		return err
	}
	p.store.Record(func(emit state.Emit) {
		message := i18n.Say("the program starts")
		if p.starts++; p.starts > 1 {
			message = i18n.Say("the program starts again, with nothing in memory")
			p.addLine(state.RestartLine)
		}
		emit(state.Event{Source: state.SourceCode, Kind: "start", Message: message}, nil)
	})
	r := &run{awaited: toEnd}
	command := p.options.Command
	command.Args = slices.Concat(command.Args, args)
	if r.Program, err = command.Start(link, func(line string) { p.print(r, line) }); err != nil {
		return err
	}
	p.store.Update(func() { p.run = r })
	go p.recordEnd(r)
	if p.options.Project != nil {
		go p.noticeListening(r)
	}
	return nil
}

func (p *Part) link(ctx context.Context) (runner.Link, error) {
	link, err := p.surroundings.Link()
	if project := p.options.Project; project != nil {
		link.Env, link.Listen, link.Files = append(link.Env, "CPLAB_LISTEN="+project.Port.Address()), project.Port.number, p.files
	}
	if err != nil || p.cluster == nil {
		return link, err
	}
	if err := p.vacateLeases(ctx); err != nil {
		return link, err
	}
	certificate, err := p.installWebhooks(ctx)
	if err != nil {
		return link, err
	}
	link.Env = slices.Concat(link.Env, certificate, []string{"USE_EXISTING_CLUSTER=true"})
	link.Kubeconfig, err = p.cluster.Gate.Kubeconfig(apigate.Controller)
	return link, fault.Environment.Wrap(err)
}

// vacateLeases spares the next leader the wait for the last one's Lease to run out.
func (p *Part) vacateLeases(ctx context.Context) error {
	var held []types.NamespacedName
	// A renewal may have outlived its sender.
	if err := p.store.Await(ctx, func() bool { return p.cluster.Gate.InFlight() == 0 }); err != nil {
		return err
	}
	p.store.Update(func() { held = p.cluster.Gate.ForgetProgram() })
	leases := p.client.Resource(schema.GroupVersionResource{Group: "coordination.k8s.io", Version: "v1", Resource: "leases"})
	for _, lease := range held {
		_, err := leases.Namespace(lease.Namespace).Patch(ctx, lease.Name, types.MergePatchType, []byte(`{"spec": {"holderIdentity": ""}}`), metav1.PatchOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return fault.Environment.Wrap(err)
		}
	}
	return nil
}

func (p *Part) print(r *run, line string) {
	line = textfile.Printable(ansi.Strip(strings.TrimRight(line, "\r\n")))
	advice := adviceFor(line)
	p.store.For(state.ShareProgram).Update(func() {
		p.addLine(line)
		r.advice = cmp.Or(r.advice, advice)
	})
}

// addLine only appends, so a state may hold the same array.
func (p *Part) addLine(line string) {
	dropped := max(0, len(p.log)+1-state.SampleSize)
	p.log, p.logAtPut = append(p.log[dropped:], line), max(0, p.logAtPut-dropped)
}

func (p *Part) recordEnd(r *run) {
	<-r.Ended()
	var advice string
	p.store.Locked(func() {
		if !r.killed && r.advice != "" {
			advice = "cplab: " + r.advice
		}
	})
	if stderr := p.options.Command.Stderr; stderr != nil && advice != "" {
		fmt.Fprintln(stderr, advice)
	}
	p.store.Record(func(emit state.Emit) {
		if r.over = true; r.killed {
			return
		}
		if r.awaited {
			emit(state.Event{Source: state.SourceCode, Kind: "exit", Summary: r.Reason().Error()}, nil)
			return
		}
		if advice != "" {
			p.addLine(advice)
		}
		r.ended = r.Reason()
		emit(state.Event{Source: state.SourceCode, Kind: "crash", Failed: r.ExitCode() != 0, Summary: r.ended.Error()}, nil)
		select {
		case p.exited <- r.ExitCode():
		default:
		}
	})
}

// Exited gets the exit code when the program ends by itself.
func (p *Part) Exited() <-chan int { return p.exited }

// Terminate asks the program to end, kills it after grace, and returns its exit code.
func (p *Part) Terminate(grace time.Duration) int {
	r := p.disown()
	if r == nil {
		return 0
	}
	r.Signal(syscall.SIGTERM)
	select {
	case <-r.Ended():
	case <-time.After(grace):
		r.Kill()
	}
	return r.ExitCode()
}

// Facts implements engine.Part. Its Code takes the place of the child's, unless that has crashed.
func (p *Part) Facts() []state.Source {
	return []state.Source{
		{Share: state.ShareCode, Fill: func(s *state.State) {
			s.Code.Origin, s.Code.Running = p.origin, p.running()
			if p.run != nil && p.run.ended != nil {
				s.Code.Crash = p.run.ended.Error()
			}
		}},
		{Share: state.ShareProgram, Reads: state.ShareAPI, Fill: func(s *state.State) {
			s.Program = state.Program{Name: filepath.Base(p.options.Command.Args[0]), Starts: p.starts, Log: slices.Clip(p.log), LogAtPut: p.logAtPut, Reply: p.reply, ExitCode: -1}
			if p.options.Project != nil {
				s.Program.Name, s.Program.Listening = "main", p.running() && p.run.listening
			}
			if p.run != nil && p.run.over {
				s.Program.ExitCode = p.run.ExitCode()
			}
			if p.cluster != nil {
				s.Program.Connected, s.Program.Watches = p.cluster.Gate.Connected(apigate.Controller), p.cluster.Gate.ProgramWatches()
			}
		}},
	}
}

func (p *Part) running() bool { return p.run != nil && !p.run.killed && !p.run.over }

// PIDs implements engine.Supervisor.
func (p *Part) PIDs() (pids []int) {
	p.store.Locked(func() {
		if p.running() {
			pids = []int{p.run.PID()}
		}
	})
	return pids
}

// MachineFault implements engine.Supervisor.
func (p *Part) MachineFault(context.Context) (err error) {
	p.store.Locked(func() {
		if p.run != nil && errors.Is(p.run.ended, runner.ErrKilled) {
			err = p.run.ended
		}
	})
	return err
}
