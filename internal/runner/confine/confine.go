// Package confine runs a stranger's program so that it reaches only a folder of its own
// and the ports of its lab.
//
// The program cannot be trusted to confine itself, since its init functions run before
// any main. So cplab starts itself again as a launcher, which gives up its rights and
// then executes the program. What the system cannot enforce is left out without an
// error: only Probe says what holds.
package confine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/cplab/cplab/internal/base/rundir"
)

// ordersVariable carries the launcher's orders, as JSON.
const ordersVariable = "CPLAB_CONFINE"

// nobody is the unprivileged user and group that root's programs run as.
const nobody = 65534

// A cell is laid out so that relative paths suffice. Under root the program may not
// pass through the folders above it.
const (
	homeName    = "home"
	programName = "program"
)

// systemFolders hold what any program needs in order to start another, to tell the time, or to count the cores.
var systemFolders = []string{"/bin", "/usr/bin", "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/sys/devices/system/cpu"}

// largestFile keeps a loop that writes without end from filling the disk.
const largestFile = 64 << 20

// orders is what a launcher is told.
type orders struct {
	// Ports are the TCP ports that the program may connect to.
	Ports  []uint16
	Listen uint16
	// StatusFD is where the launcher says why it failed. Executing the program closes it.
	StatusFD int
	// Bait, if set, is tried in place of executing anything.
	Bait *bait
}

// Cell is the private folder of one process.
type Cell struct {
	// Listen is a port on which the process may listen, besides one of the kernel's choosing.
	Listen uint16

	dir *rundir.Dir
}

// NewCell returns an empty cell.
func NewCell() (*Cell, error) {
	dir, err := rundir.Claim("")
	if err != nil {
		return nil, err
	}
	c := &Cell{dir: dir}
	if err := errors.Join(os.Chmod(dir.Path, 0o711), os.Mkdir(c.Home(), 0o700)); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Home is the one folder that a confined process may write to.
func (c *Cell) Home() string { return filepath.Join(c.dir.Path, homeName) }

// Close deletes the cell.
func (c *Cell) Close() { c.dir.Release() }

// Start is cmd.Start, with the process confined to the cell and to the given loopback
// ports. cmd.Env must be set. It returns once the program has begun.
func (c *Cell) Start(cmd *exec.Cmd, ports []uint16) error {
	return c.start(cmd, ports, os.Link)
}

// StartCopy is Start for a program that the user installed, which may be on another file
// system, and whose mode must stay as it is.
func (c *Cell) StartCopy(cmd *exec.Cmd, ports []uint16) error { return c.start(cmd, ports, copyFile) }

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	// A process that forked meanwhile would hold it open for writing, and it could not be executed.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	copied, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}

func (c *Cell) start(cmd *exec.Cmd, ports []uint16, place func(from, to string) error) error {
	program := filepath.Join(c.dir.Path, programName)
	if err := errors.Join(place(cmd.Path, program), os.Chmod(program, 0o755)); err != nil {
		return err
	}
	cmd.Args[0] = filepath.Join("..", programName)
	return c.launch(cmd, orders{Ports: ports, Listen: c.Listen}, wrapperWorks())
}

// launch turns cmd into the launcher of cmd.Args, and starts it.
func (c *Cell) launch(cmd *exec.Cmd, o orders, wrapped bool) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	status, report, err := os.Pipe()
	if err != nil {
		return err
	}
	defer status.Close()
	o.StatusFD = 3 + len(cmd.ExtraFiles)
	encoded, _ := json.Marshal(o) // numbers and strings always encode
	cmd.Args = append([]string{self}, cmd.Args...)
	if wrapped {
		cmd.Args = append(c.wrapper(self, o.Ports), cmd.Args...)
	}
	cmd.Path, cmd.Dir = cmd.Args[0], c.Home()
	cmd.Env = append(cmd.Env, ordersVariable+"="+string(encoded))
	cmd.ExtraFiles = append(cmd.ExtraFiles[:len(cmd.ExtraFiles):len(cmd.ExtraFiles)], report)
	err = cmd.Start()
	if _ = report.Close(); err != nil {
		return err
	}
	if complaint, _ := io.ReadAll(status); len(complaint) > 0 {
		_ = cmd.Wait() // the complaint says more than the exit code
		return errors.New(string(complaint))
	}
	return nil
}

// RunIfLauncher never returns if this process was started as a launcher.
func RunIfLauncher() {
	encoded, isLauncher := os.LookupEnv(ordersVariable)
	if !isLauncher {
		return
	}
	var o orders
	if err := json.Unmarshal([]byte(encoded), &o); err != nil {
		fmt.Fprintf(os.Stderr, "cplab: unset %s, which only cplab itself may set\n", ordersVariable)
		os.Exit(2)
	}
	syscall.CloseOnExec(o.StatusFD)
	if err := o.carryOut(); err != nil {
		fmt.Fprint(os.NewFile(uintptr(o.StatusFD), "status"), err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (o orders) carryOut() error {
	// Some rights belong to a thread, and the program gets those of the one that executes it.
	runtime.LockOSThread()
	// A limit that is lower already cannot be raised, and will do.
	_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: largestFile, Max: largestFile})
	if err := errors.Join(os.Unsetenv(ordersVariable), leaveRoot()); err != nil {
		return err
	}
	if err := restrict(o.Ports, o.Listen); err != nil {
		return err
	}
	if o.Bait != nil {
		return o.Bait.try(context.Background(), os.Stdout)
	}
	return fmt.Errorf("execute the program: %w", syscall.Exec(os.Args[1], os.Args[1:], os.Environ()))
}

// leaveRoot stays root in a container that has no other user, or no right to change.
func leaveRoot() error {
	if os.Geteuid() != 0 || syscall.Setgroups(nil) != nil || os.Chown(".", nobody, nobody) != nil {
		return nil
	}
	if syscall.Setgid(nobody) != nil || syscall.Setuid(nobody) != nil {
		return os.Chown(".", 0, 0)
	}
	return nil
}
