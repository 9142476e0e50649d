package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"slices"
	"text/tabwriter"
	"time"
)

// row is one line of the results.
type row struct {
	work, ours, peer, ratio string
	target                  string // "" if there is none
	met                     bool
}

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3g s", d.Seconds()) }

// faster is a row in which cplab should beat a peer by a factor, unless that is 0.
func faster(work string, ours time.Duration, peer string, theirs time.Duration, factor float64) row {
	ratio := theirs.Seconds() / ours.Seconds()
	r := row{work: work, ours: seconds(ours), peer: peer + " " + seconds(theirs), ratio: fmt.Sprintf("%.1fx faster", ratio), met: ratio >= factor}
	if factor > 0 {
		r.target = fmt.Sprintf("%gx faster", factor)
	}
	return r
}

// within is a row in which cplab should take at most so many times as long as a peer.
func within(work string, ours time.Duration, peer string, theirs time.Duration, factor float64) row {
	ratio := ours.Seconds() / theirs.Seconds()
	return row{
		work: work, ours: seconds(ours), peer: peer + " " + seconds(theirs), ratio: fmt.Sprintf("%.2fx", ratio),
		target: fmt.Sprintf("at most %gx", factor), met: ratio <= factor,
	}
}

func printTable(out io.Writer, rows []row) {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Work\tcplab\tPeer\tRatio\tTarget")
	for _, r := range rows {
		target := r.target
		if r.met && target != "" {
			target += ": met"
		} else if target != "" {
			target += ": MISSED"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", r.work, r.ours, r.peer, r.ratio, target)
	}
	_ = table.Flush()
}

// alternate times each work in turn, round after round, so that a machine that speeds
// up or slows down favours none. It returns their medians.
func alternate(rounds int, works ...func() (time.Duration, error)) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(works))
	// The first round fills caches, and is not counted.
	for range rounds + 1 {
		for i, work := range works {
			took, err := work()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], took)
		}
	}
	var medians []time.Duration
	for _, of := range samples {
		if *verbose {
			log.Println("  samples:", of[1:])
		}
		medians = append(medians, median(of[1:]))
	}
	return medians, nil
}
