package confine

import (
	"math"
	"os"
	"slices"
	"strings"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/sys/unix"
)

// Landlock does not cover a file's mode, owner or times, Multipath TCP, or leaving a
// process group. Older kernels' also lacks truncation, signals, UDP and Unix sockets, by
// which a program could reach a container engine. The seccomp filter closes those gaps.

// ordinaryCalls are all that a Go program or a small Unix tool needs. Each acts on the
// process itself, on a file that is open, or under Landlock's rules.
const ordinaryCalls = `
	read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2 fcntl flock
	fsync fdatasync ftruncate sendfile splice copy_file_range fadvise64
	open openat creat stat lstat fstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2
	readlink readlinkat getdents64 getcwd chdir fchdir umask
	mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
	poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd2
	inotify_init1 inotify_add_watch inotify_rm_watch
	socket bind listen accept accept4 connect shutdown getsockname getpeername getsockopt setsockopt
	recvfrom recvmsg sendto sendmsg
	mmap munmap mremap mprotect madvise mincore brk membarrier
	clone clone3 fork vfork execve exit exit_group wait4 waitid futex sched_yield sched_getaffinity sched_getparam sched_getscheduler
	arch_prctl prctl rseq set_tid_address set_robust_list restart_syscall
	rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack tgkill
	nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time
	setitimer timer_create timer_settime timer_delete
	getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp
	getrlimit prlimit64 getrusage getrandom uname sysinfo`

// refusal forbids one of ordinaryCalls when any of its conditions holds.
type refusal struct {
	call       string
	conditions []seccomp.Condition
}

func refusals() []refusal {
	when := func(argument uint32, operation seccomp.Operation, value int) seccomp.Condition {
		return seccomp.Condition{Argument: argument, Operation: operation, Value: uint64(value)}
	}
	// The kernel ignores the upper half of an int, which would get a value past Equal.
	oneOf := func(argument uint32, a, b int) []seccomp.Condition {
		return []seccomp.Condition{when(argument, seccomp.Equal, a), when(argument, seccomp.Equal, b), when(argument, seccomp.GreaterThan, math.MaxInt32)}
	}
	return []refusal{
		{"socket", []seccomp.Condition{
			when(0, seccomp.NotEqual, unix.AF_INET),
			when(1, seccomp.BitsSet, ^(unix.SOCK_STREAM | unix.SOCK_NONBLOCK | unix.SOCK_CLOEXEC)),
			when(2, seccomp.GreaterThan, unix.IPPROTO_TCP),
		}},
		// TCP Fast Open connects without calling connect.
		{"sendto", []seccomp.Condition{when(3, seccomp.BitsSet, unix.MSG_FASTOPEN)}},
		{"sendmsg", []seccomp.Condition{when(2, seccomp.BitsSet, unix.MSG_FASTOPEN)}},
		// Go signals its own threads. A program that could stop or kill itself would pass for the machine's victim.
		{"tgkill", append(oneOf(2, int(unix.SIGKILL), int(unix.SIGSTOP)), when(0, seccomp.NotEqual, os.Getpid()))},
		// These have the kernel signal a process of the caller's choice.
		{"fcntl", oneOf(1, unix.F_SETOWN, unix.F_SETOWN_EX)},
		{"prlimit64", []seccomp.Condition{when(0, seccomp.NotEqual, 0)}},
	}
}

func filterSystemCalls() error {
	machine, err := arch.GetInfo("")
	if err != nil || !seccomp.Supported() {
		return nil
	}
	// Each gets a filter of its own. In a shared one, the library goes on from a condition that
	// does not hold with the argument, not the call's number, in its register.
	var policies []seccomp.Policy
	for _, r := range refusals() {
		group := seccomp.SyscallGroup{Action: seccomp.ActionErrno}
		for _, condition := range r.conditions {
			group.NamesWithCondtions = append(group.NamesWithCondtions, seccomp.NameWithConditions{Name: r.call, Conditions: seccomp.ArgumentConditions{condition}})
		}
		policies = append(policies, seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{group}})
	}
	allowed := slices.DeleteFunc(strings.Fields(ordinaryCalls), func(name string) bool {
		_, exists := machine.SyscallNames[name]
		return !exists
	})
	// This comes last, since it forbids the call that loads a filter.
	policies = append(policies, seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{{Names: allowed, Action: seccomp.ActionAllow}}})
	for _, policy := range policies {
		if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy}); err != nil {
			return err
		}
	}
	return nil
}
