package program

import (
	"context"
	"fmt"
	"maps"
	"net"
	"runtime"
	"syscall"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/runner"
)

// Project is a learner's program. The lab builds and confines it, and gives it a folder and an address.
type Project struct {
	// Build returns the executable. The other parts start meanwhile.
	Build func() (runner.Executable, error)
	// Files are in its folder at first.
	Files map[string][]byte
	// Idle is the quiet after which a wait for it is given up.
	Idle time.Duration
	// Port is where it is to listen. The part releases it.
	Port *Port
}

// Port is a loopback port that is kept for a program. Were it merely found to be free, another
// lab could be given it first.
type Port struct {
	number uint16
	socket int // -1 once it is released
}

// ReservePort binds a socket and does not listen on it. Linux then gives the port to nobody who
// asks for a free one, and still lets a server that names it listen there.
func ReservePort() (_ *Port, err error) {
	p := &Port{}
	syscall.ForkLock.RLock()
	if p.socket, err = syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0); err == nil {
		syscall.CloseOnExec(p.socket)
	}
	syscall.ForkLock.RUnlock()
	if err == nil {
		err = p.bind()
	}
	if err != nil || runtime.GOOS != "linux" { // macOS would refuse the server
		p.release()
	}
	if err != nil {
		return nil, fault.Environment.Wrap(fmt.Errorf("reserve a port: %w", err))
	}
	return p, nil
}

func (p *Port) bind() error {
	if err := syscall.Bind(p.socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		return err
	}
	bound, err := syscall.Getsockname(p.socket)
	if err != nil {
		return err
	}
	p.number = uint16(bound.(*syscall.SockaddrInet4).Port)
	// Only now, so that the kernel has chosen a port which nobody shares.
	return syscall.SetsockoptInt(p.socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)
}

func (p *Port) release() {
	if p.socket >= 0 {
		_ = syscall.Close(p.socket)
		p.socket = -1
	}
}

// Address is the port's, as HOST:PORT.
func (p *Port) Address() string { return fmt.Sprint("127.0.0.1:", p.number) }

// build makes the project the part's command.
func (p *Part) build() error {
	executable, err := p.options.Project.Build()
	p.origin, p.options.Command, p.files = executable.Origin, executable.Command(), map[string][]byte{}
	maps.Copy(p.files, p.options.Project.Files)
	return err
}

// noticeListening tries the project's port until it answers, since nothing tells of a listener.
func (p *Part) noticeListening(r *run) {
	for pause := shortestTick; ; pause = min(pause+shortestTick, 2*longestTick) {
		if conn, err := (&net.Dialer{}).DialContext(context.Background(), "tcp", p.options.Project.Port.Address()); err == nil {
			// With no listener, a connection may be given the port that it dials, and reach itself.
			itself := conn.LocalAddr().String() == conn.RemoteAddr().String()
			if _ = conn.Close(); !itself {
				p.store.Update(func() { r.listening = true })
				return
			}
		}
		select {
		case <-time.After(pause):
		case <-r.Ended():
			return
		}
	}
}

// idle is how long the program may do nothing, while the lab waits for it.
func (p *Part) idle() time.Duration {
	if p.options.Project != nil {
		return p.options.Project.Idle
	}
	return p.lab.Patience()
}
