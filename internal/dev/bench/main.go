// Command bench measures cplab beside its peers, and prints medians and ratios.
// Run it with make bench; docs/benchmarks.md gives the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"runtime"
	"syscall"
)

type measurement struct {
	name string
	run  func(*bench) ([]row, error)
}

var measurements = []measurement{
	{"start", (*bench).start},
	{"explore", (*bench).explore},
	{"check", (*bench).check},
	{"watch", (*bench).watch},
	{"grade", (*bench).grade},
	{"project", (*bench).project},
	{"publish", (*bench).publish},
	{"streams", (*bench).streams},
	{"memory", (*bench).memory},
	{"cold", (*bench).cold},
}

var verbose = flag.Bool("v", false, "print every sample")

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "run the measurements whose names match this `REGEXP`")
	rounds := flag.Int("rounds", 5, "how often to repeat a measurement")
	bare := flag.Bool(bareFlag, false, "be the bare control plane of the streams measurement")
	flag.Parse()
	if *bare {
		log.Fatal(serveBare())
	}
	wanted, err := regexp.Compile(*only)
	if err != nil || *rounds < 1 {
		log.Fatal("bench: -only takes a regular expression, and -rounds a number from 1")
	}
	if err := run(wanted, *rounds); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(wanted *regexp.Regexp, rounds int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	b, err := newBench(ctx, rounds)
	if err != nil {
		return err
	}
	defer b.close()

	var rows []row
	defer func() {
		fmt.Printf("\n%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
		printTable(os.Stdout, rows)
	}()
	for _, m := range measurements {
		if !wanted.MatchString(m.name) {
			continue
		}
		log.Println("measuring", m.name)
		measured, err := m.run(b)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		rows = append(rows, measured...)
	}
	return nil
}
