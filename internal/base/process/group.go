package process

import (
	"io"
	"os/exec"
	"syscall"
)

// group is a process group that cannot outlive this process, even one ended by kill -9.
// Its leader is a shell that waits for a pipe to close, and then kills the group.
type group struct {
	leader   *exec.Cmd
	lifeline io.Closer // kept, since its finalizer would close it
}

func startGroup() (g group, err error) {
	g.leader = exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	g.leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if g.lifeline, err = g.leader.StdinPipe(); err != nil {
		return g, err
	}
	return g, g.leader.Start()
}

// admit makes cmd, which has not started, a member.
func (g group) admit(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.leader.Process.Pid}
}

func (g group) end() {
	// Not by the lifeline, since a member may have stopped or killed the leader.
	_ = syscall.Kill(-g.leader.Process.Pid, syscall.SIGKILL)
	_ = g.leader.Wait()
}
