// Package loop is what informerhost and controllerhost share: client-go's
// informers, its workqueue and one worker, instrumented so that cplab can see
// inside them and can tell when they have nothing left to do.
package loop

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/go-logr/logr"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/wire"
)

// Sync does one round of work for a key. An error retries the key with back-off.
type Sync func(ctx context.Context, key string) error

// Loop is a controller's machinery.
type Loop struct {
	// Client is for the exercise's requests.
	Client *kube.Client
	// Watcher is for the informers' requests.
	Watcher *kube.Client

	conn      *host.Conn
	informers []*informer
	queue     *queue
	guard     *guard
}

// Program returns a program whose loop is assembled by setup when cplab starts it.
func Program(setup func(*Loop) (Sync, error)) host.Program {
	return func(conn *host.Conn) {
		// The timeline already shows all that client-go would log.
		klog.SetLogger(logr.Discard())

		var running atomic.Pointer[Loop]
		host.Handle(conn, wire.LoopStart, func(ctx context.Context, options wire.LoopOptions) (wire.None, error) {
			l, err := start(ctx, conn, options, setup)
			running.Store(l)
			return wire.None{}, err
		})
		handle(conn, &running, wire.LoopPace, (*Loop).pace)
		handle(conn, &running, wire.LoopDump, (*Loop).dump)
		handle(conn, &running, wire.IndexBy, (*Loop).byIndex)
		handle(conn, &running, wire.IndexValues, (*Loop).indexValues)
		handle(conn, &running, wire.IndexResync, (*Loop).resync)
		handle(conn, &running, wire.IndexRead, (*Loop).read)
		handle(conn, &running, wire.IndexReadCancelled, (*Loop).readCancelled)
		handle(conn, &running, wire.IndexReadUntilDeadline, (*Loop).readUntilDeadline)
	}
}

func handle[P, R any](conn *host.Conn, running *atomic.Pointer[Loop], method wire.Method[P, R], call func(*Loop, P) (R, error)) {
	host.Handle(conn, method, func(_ context.Context, params P) (result R, err error) {
		l := running.Load()
		if l == nil {
			return result, errors.New("the controller has not been started")
		}
		return call(l, params)
	})
}

func start(ctx context.Context, conn *host.Conn, options wire.LoopOptions, setup func(*Loop) (Sync, error)) (*Loop, error) {
	l := &Loop{conn: conn, queue: newQueue(options.Paused, conn.Changed), guard: newGuard(conn.Changed)}
	config := &rest.Config{
		Host:            options.Server,
		BearerToken:     options.Token,
		TLSClientConfig: rest.TLSClientConfig{CAData: options.CA},
		UserAgent:       "controller",
		QPS:             -1, // the default of 5 requests a second would only slow a lesson down
	}
	config.Wrap(l.conn.AfterNotes)
	var err error
	if l.Watcher, err = kube.New(config); err != nil {
		return nil, err
	}
	config.Wrap(l.guard.yieldDuringRequests)
	if l.Client, err = kube.New(config); err != nil {
		return nil, err
	}
	sync, err := setup(l)
	if err != nil {
		return nil, err
	}
	for _, informer := range l.informers {
		go informer.shared.RunWithContext(ctx)
	}
	go l.work(ctx, sync)
	return l, nil
}

// Enqueue asks for a round for key.
func (l *Loop) Enqueue(key string) { l.queue.add(key) }

// Note puts an event on the timeline.
func (l *Loop) Note(note wire.Note) { l.conn.Note(note) }

func (l *Loop) work(ctx context.Context, sync Sync) {
	for _, informer := range l.informers {
		<-informer.shared.HasSyncedChecker().Done()
	}
	for {
		key := l.queue.next()
		l.Note(wire.Note{Source: "queue", Kind: wire.NoteRound, Subject: key})
		var err error
		l.guard.run(func() { err = sync(ctx, key) })
		if err != nil {
			l.Note(wire.Note{Source: "queue", Kind: wire.NoteRetry, Subject: key, Args: []string{key, err.Error()}, Failed: true})
		}
		l.queue.finish(key, err)
	}
}

func (l *Loop) pace(pace wire.Pace) (wire.None, error) {
	l.queue.setPace(pace)
	return wire.None{}, nil
}

func (l *Loop) dump(options wire.DumpOptions) (wire.LoopInsides, error) {
	if options.Barrier {
		l.queue.newInput()
	}
	var dump wire.LoopInsides
	// Work flows from the informers to the queue, so they are read in that order:
	// a key on its way from one to the other is then seen in at least one.
	dump.Running = !l.guard.inspect(func() {
		for _, informer := range l.informers {
			dump.Informers = append(dump.Informers, informer.dump())
		}
		dump.Queue = l.queue.dump()
	})
	if dump.Running {
		dump.Queue = l.queue.dump()
	}
	return dump, nil
}
