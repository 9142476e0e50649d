package main_test

import (
	"log"
	"os"
	"syscall"

	seccomp "github.com/elastic/go-seccomp-bpf"
)

// runIfWithoutLandlock serves "$TESTS without-landlock PROGRAM ARGS...", which runs a program
// as a kernel that lacks Landlock would.
func runIfWithoutLandlock() {
	if len(os.Args) < 3 || os.Args[1] != "without-landlock" {
		return
	}
	err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls:      []seccomp.SyscallGroup{{Names: []string{"landlock_create_ruleset"}, Action: seccomp.ActionErrno}},
	}})
	if err == nil {
		err = syscall.Exec(os.Args[2], os.Args[2:], os.Environ())
	}
	log.Fatal(err)
}
