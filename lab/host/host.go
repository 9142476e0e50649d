// Package host is the child's end of its connection to cplab. The code under
// study always runs in a child process, so that a panic, a hang or an exit costs
// the lab nothing.
package host

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/cplab/cplab/lab/wire"
)

// Program is an exercise inside one of the lab's hosts, ready to run.
type Program func(*Conn)

type handler func(context.Context, json.RawMessage) (json.RawMessage, error)

// Conn is the connection to cplab. It is safe for concurrent use.
type Conn struct {
	handlers map[string]handler
	changed  chan struct{}
	notes    atomic.Int64 // how many have been sent
	faults   faults

	mu  sync.Mutex
	out *os.File
}

// Handle offers a method. A Program calls it before it returns.
func Handle[P, R any](c *Conn, method wire.Method[P, R], handle func(context.Context, P) (R, error)) {
	c.handlers[string(method)] = func(ctx context.Context, raw json.RawMessage) (json.RawMessage, error) {
		var params P
		if err := json.Unmarshal(raw, &params); err != nil {
			return nil, fmt.Errorf("decode the parameters of %s: %w", method, err)
		}
		result, err := handle(ctx, params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}
}

// Changed tells cplab that a new dump would differ. It never blocks, so it may
// be called under any lock.
func (c *Conn) Changed() {
	select {
	case c.changed <- struct{}{}:
	default:
	}
}

// Note puts an event on the timeline.
func (c *Conn) Note(note wire.Note) {
	c.send(wire.Message{Note: &note})
	c.notes.Add(1)
}

// AfterNotes wraps a transport, so that the timeline shows each request after the notes that came before it.
func (c *Conn) AfterNotes(next http.RoundTripper) http.RoundTripper {
	return notesTransport{conn: c, next: next}
}

type notesTransport struct {
	conn *Conn
	next http.RoundTripper
}

func (t notesTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set(wire.NotesHeader, strconv.FormatInt(t.conn.notes.Load(), 10))
	return t.next.RoundTrip(request)
}

func (c *Conn) send(message wire.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// An error means that cplab is gone, which Run notices too.
	_ = wire.Send(c.out, message, message.Result)
}

// Run serves program until cplab closes the connection or dies, and then ends
// this process.
func Run(program Program) {
	syscall.CloseOnExec(wire.CallsFD)
	syscall.CloseOnExec(wire.MessagesFD)
	conn := &Conn{
		handlers: map[string]handler{},
		changed:  make(chan struct{}, 1),
		out:      os.NewFile(wire.MessagesFD, "messages"),
	}
	go limitMemory()
	go func() {
		for range conn.changed {
			conn.send(wire.Message{})
		}
	}()

	Handle(conn, wire.Ping, func(_ context.Context, none wire.None) (wire.None, error) { return none, nil })
	Handle(conn, wire.FailSets, conn.faults.arm)
	program(conn)
	calls := bufio.NewReader(os.NewFile(wire.CallsFD, "calls"))
	for {
		var call wire.Call
		if wire.Receive(calls, &call, &call.Params) != nil {
			break
		}
		go conn.serve(call)
	}
	os.Exit(1)
}

func (c *Conn) serve(call wire.Call) {
	reply := wire.Message{ID: call.ID}
	if handle, ok := c.handlers[call.Method]; !ok {
		reply.Error = "this program has no method " + call.Method
	} else if result, err := handle(context.Background(), call.Params); err != nil {
		reply.Error = err.Error()
	} else {
		reply.Result = result
	}
	c.send(reply)
}
