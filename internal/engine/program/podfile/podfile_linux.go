package podfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// namespace is that of the lab's kubeconfigs.
const namespace = "default"

// launcherName is the name under which this executable starts itself again, to mount the file and
// then execute the program. Its arguments are the program's path and the program's own arguments.
const launcherName = "cplab-podfile"

// This is in init since that runs on the main thread, whose namespace the program inherits, and
// before most of cplab has been set up.
func init() {
	if os.Args[0] != launcherName {
		return
	}
	err := mountFile()
	if err == nil && len(os.Args) > 2 {
		err = syscall.Exec(os.Args[1], os.Args[2:], os.Environ())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// Available says why a program cannot be given the file, as where user namespaces are forbidden.
func Available() error { return available() }

var available = sync.OnceValue(func() error {
	trial := &exec.Cmd{}
	throughLauncher(trial)
	output, err := trial.CombinedOutput()
	if err != nil && len(output) > 0 {
		return errors.New(string(bytes.TrimSpace(output)))
	}
	return err
})

// Start is cmd.Start, and gives the program the file if that is Available.
func Start(cmd *exec.Cmd) error {
	if Available() == nil {
		throughLauncher(cmd)
	}
	return cmd.Start()
}

func throughLauncher(cmd *exec.Cmd) {
	cmd.Path, cmd.Args = "/proc/self/exe", append([]string{launcherName, cmd.Path}, cmd.Args...)
	user, group := os.Geteuid(), os.Getegid()
	if user == 0 {
		return
	}
	// Anyone may mount within a user namespace of their own, in which they keep their ids.
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	a := cmd.SysProcAttr
	a.Cloneflags, a.AmbientCaps = a.Cloneflags|syscall.CLONE_NEWUSER, []uintptr{unix.CAP_SYS_ADMIN}
	a.UidMappings = []syscall.SysProcIDMap{{ContainerID: user, HostID: user, Size: 1}}
	a.GidMappings = []syscall.SysProcIDMap{{ContainerID: group, HostID: group, Size: 1}}
}

// mountFile moves this thread to a mount namespace which has the file.
func mountFile() error {
	if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
		return os.NewSyscallError("unshare", err)
	}
	// The machine's mounts still reach the program, and none goes the other way.
	if err := mount("", "/", unix.MS_REC|unix.MS_SLAVE); err != nil {
		return err
	}
	// What is in the way is hidden. If cplab itself runs in a Pod, that is the Pod's account.
	hidden := filepath.Dir(Path)
	for hidden != "/var/run" {
		if _, err := os.Stat(filepath.Dir(hidden)); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		hidden = filepath.Dir(hidden)
	}
	if err := cover(filepath.Dir(hidden), filepath.Base(hidden)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(Path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(Path, []byte(namespace), 0o444); err != nil {
		return err
	}
	return os.NewSyscallError("prctl", unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0))
}

// cover puts a folder in memory in the place of dir, with all of its entries but one. Those of
// /run are needed: the resolver's settings and the user's sockets are there.
func cover(dir, except string) error {
	old, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer old.Close()
	entries, err := old.ReadDir(0)
	if err != nil {
		return err
	}
	if err := os.NewSyscallError("mount "+dir, unix.Mount("tmpfs", dir, "tmpfs", unix.MS_NOSUID|unix.MS_NODEV, "mode=755")); err != nil {
		return err
	}
	for _, entry := range entries {
		if entry.Name() == except {
			continue
		}
		err := carryOver(entry, fmt.Sprintf("/proc/self/fd/%d/%s", old.Fd(), entry.Name()), filepath.Join(dir, entry.Name()))
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // it may just have gone
			return err
		}
	}
	return nil
}

func carryOver(entry fs.DirEntry, from, to string) (err error) {
	switch {
	case entry.Type() == fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	case entry.IsDir():
		err = os.Mkdir(to, 0o755)
	default:
		err = os.WriteFile(to, nil, 0o600)
	}
	if err != nil {
		return err
	}
	return mount(from, to, unix.MS_BIND|unix.MS_REC)
}

func mount(from, to string, flags uintptr) error {
	return os.NewSyscallError("mount "+to, unix.Mount(from, to, "", flags, ""))
}
