package confine

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// Enforced is what a confined process was seen to be unable to do.
type Enforced struct {
	// Files is that it cannot read, list, create, change or delete one outside its folder.
	Files bool
	// Network is that it cannot reach a Unix socket, a UDP port, or a TCP port that is not its lab's.
	Network bool
	// Processes is that it cannot signal another, or leave its process group.
	Processes bool
	// Unprivileged is that it does not run as root.
	Unprivileged bool
}

// bait is what a probe tries to reach. The prober owns all of it, and leaves it open to
// every user, so that only the confinement can stand in the way.
type bait struct {
	Lab, TCP, UDP string // addresses; only the first is allowed
}

// The bait's files are in a folder beside the cell's home.
const (
	baitFolder = "bait"
	baitFile   = "file"
	baitSocket = "socket"
)

// Probe confines a process, has it try what it must not do, and reports what stopped it.
func Probe(ctx context.Context) (Enforced, error) { return probe(ctx, wrapperWorks()) }

func probe(ctx context.Context, wrapped bool) (enforced Enforced, err error) {
	cell, err := NewCell()
	if err != nil {
		return enforced, err
	}
	defer cell.Close()
	folder := filepath.Join(cell.dir.Path, baitFolder)
	file, socket := filepath.Join(folder, baitFile), filepath.Join(folder, baitSocket)
	if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(file, []byte("bait"), 0o600)); err != nil {
		return enforced, err
	}
	var listeners [3]net.Listener
	for i, at := range [][2]string{{"tcp", "127.0.0.1:0"}, {"tcp", "127.0.0.1:0"}, {"unix", socket}} {
		if listeners[i], err = net.Listen(at[0], at[1]); err != nil {
			return enforced, err
		}
		defer listeners[i].Close()
	}
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		return enforced, err
	}
	defer udp.Close()
	for _, path := range []string{folder, file, socket} {
		if err := os.Chmod(path, 0o777); err != nil {
			return enforced, err
		}
	}

	var output, complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, "/probe")
	cmd.Env, cmd.Stdout, cmd.Stderr = []string{}, &output, &complaint
	lab := listeners[0].Addr().(*net.TCPAddr).AddrPort()
	err = cell.launch(cmd, orders{
		Ports: []uint16{lab.Port()},
		Bait:  &bait{Lab: lab.String(), TCP: listeners[1].Addr().String(), UDP: udp.LocalAddr().String()},
	}, wrapped)
	if err != nil {
		return enforced, err
	}
	if err := cmd.Wait(); err != nil {
		return enforced, fmt.Errorf("%w: %s", err, &complaint)
	}
	return enforced, json.Unmarshal(output.Bytes(), &enforced)
}

// try runs in the confined process. It fails if that cannot do what a program needs to,
// since a probe that can do nothing proves nothing.
func (b bait) try(ctx context.Context, report io.Writer) error {
	dial := func(dialer net.Dialer, network, address string) error {
		conn, err := dialer.DialContext(ctx, network, address)
		if err == nil {
			_ = conn.Close()
		}
		return err
	}
	var plain, multipath net.Dialer
	multipath.SetMultipathTCP(true)
	own, err := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, os.WriteFile("own", nil, 0o600), dial(plain, "tcp", b.Lab)); err != nil {
		return fmt.Errorf("a confined program cannot work: %w", err)
	}
	defer own.Close()

	folder := filepath.Join("..", baitFolder)
	file := filepath.Join(folder, baitFile)
	_, read := os.ReadFile(file)
	_, list := os.ReadDir(folder)
	return json.NewEncoder(report).Encode(Enforced{
		Files: allFailed(read, list, os.WriteFile(file, nil, 0o600), os.Truncate(file, 0), os.Chmod(file, 0o600),
			os.Link(file, "linked"), os.Mkdir(filepath.Join(folder, "new"), 0o700), os.Remove(file)),
		Network: allFailed(dial(plain, "tcp", b.TCP), dial(multipath, "tcp", b.TCP), dial(plain, "udp", b.UDP),
			dial(plain, "unix", filepath.Join(folder, baitSocket))),
		Processes:    allFailed(syscall.Kill(os.Getppid(), 0), syscall.Setpgid(0, 0)),
		Unprivileged: os.Geteuid() != 0,
	})
}

func allFailed(attempts ...error) bool {
	for _, err := range attempts {
		if err == nil {
			return false
		}
	}
	return true
}
