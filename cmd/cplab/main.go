// Command cplab is an interactive lab on Envoy and Kubernetes control planes.
package main

import (
	"os"
	"runtime"

	"github.com/cplab/cplab"
	"github.com/cplab/cplab/internal/cli"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/runner/linked"
	_ "github.com/cplab/cplab/internal/xds/envoyfile/alltypes" // so that a file may use any extension
)

func main() {
	runtime.MemProfileRate = 0 // the API server links pprof, which turns this on
	runner.RunIfChild(linked.Programs())
	reserveStderr()
	os.Exit(cli.Main(cplab.Files, os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
