package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/cplab/cplab/internal/model/page"
)

const (
	largestTarget, medianTarget = 300, 150 // MB
	pageDown                    = "\x1b[6~"
)

// footprint is a proportional set size in kilobytes, so the pages of the one program that cplab
// and its child both run count once. own is the part that is not read from a file.
type footprint struct{ total, own int }

func (f footprint) plus(g footprint) footprint { return footprint{f.total + g.total, f.own + g.own} }

func (f footprint) String() string {
	return fmt.Sprintf("%d MB (%d its own)", f.total>>10, f.own>>10)
}

func byTotal(f, g footprint) int { return cmp.Compare(f.total, g.total) }

func (b *bench) memory() ([]row, error) {
	if runtime.GOOS != "linux" {
		log.Println("memory is read from /proc, so it is left out")
		return nil, nil
	}
	if err := b.evictProgram(); err != nil {
		return nil, fmt.Errorf("drop cplab from the page cache: %w", err)
	}
	var peaks []footprint
	var largest footprint
	var largestLesson string
	for _, lesson := range b.lessons() {
		peak, err := b.peakOfDemo(lesson.ID)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lesson.ID, err)
		}
		log.Printf("  %-28s %s", lesson.ID, peak)
		if peaks = append(peaks, peak); peak.total > largest.total {
			largest, largestLesson = peak, lesson.ID
		}
	}
	slices.SortFunc(peaks, byTotal)
	middle := peaks[len(peaks)/2]
	return []row{
		{work: "Peak memory of the largest lesson, " + largestLesson, ours: largest.String(), target: fmt.Sprint("under ", largestTarget, " MB"), met: largest.total>>10 < largestTarget},
		{work: "  of the median lesson", ours: middle.String(), target: fmt.Sprint("at most ", medianTarget, " MB"), met: middle.total>>10 <= medianTarget},
	}, nil
}

// evictProgram makes the next start read cplab from disk, as after a boot. Linux maps a file in
// the pieces in which it cached it, so the figure would otherwise depend on what last wrote it.
func (b *bench) evictProgram() error {
	syscall.Sync() // a page that is yet to be written would stay
	_, _, err := timed(b.command(b.dir, "dd", "if="+b.program(), "iflag=nocache", "count=0"))
	return err
}

// peakOfDemo steps through a lesson in the TUI, its exercise broken and fixed included.
// It returns the most that cplab and its child had resident at any one sample.
func (b *bench) peakOfDemo(id string) (peak footprint, err error) {
	demo := b.cplab("demo", id)
	keyboard, err := onTerminal(demo)
	if err != nil {
		return peak, err
	}
	defer end(demo)
	self, childSeen := fmt.Sprint(demo.Process.Pid), false
	err = b.poll(func() (bool, error) {
		// A child that starts or ends meanwhile moves shared pages to or from cplab's figure. The
		// lesser of two readings is the one that does not count them again.
		before, below, after := resident(self), residentBelow(self), resident(self)
		peak = slices.MaxFunc([]footprint{peak, slices.MinFunc([]footprint{before, after}, byTotal).plus(below)}, byTotal)
		childSeen = childSeen || below.total > 0
		shown, err := b.lab.Page(b.ctx)
		if err != nil || shown.Busy != "" || shown.Lesson == "" {
			return false, err
		}
		if shown.Kind == page.End || shown.Lesson != id {
			return true, nil
		}
		_, err = io.WriteString(keyboard, pageDown)
		return err != nil, err
	})
	if err == nil && !childSeen {
		err = errors.New("its child was never seen, so the figure would be too low")
	}
	return peak, err
}

// residentBelow is that of a process's descendants, among which is the code under study.
func residentBelow(pid string) (sum footprint) {
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, name := range threads {
		children, _ := os.ReadFile(name)
		for _, child := range strings.Fields(string(children)) {
			if sum = sum.plus(residentBelow(child)); hasExecuted(child) {
				sum = sum.plus(resident(child))
			}
		}
	}
	return sum
}

// hasExecuted is false between a fork and its exec, when a child reports its parent's memory as its own.
func hasExecuted(pid string) bool {
	const flagsAfterName, forkedWithoutExec = 6, 0x40
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= flagsAfterName {
		return false
	}
	flags, _ := strconv.Atoi(fields[flagsAfterName])
	return flags&forkedWithoutExec == 0
}

// resident is zero for a process that has ended.
func resident(pid string) (f footprint) {
	summary, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	for label, kilobytes := range map[string]*int{"Pss:": &f.total, "Pss_Anon:": &f.own} {
		_, figure, _ := strings.Cut(string(summary), label)
		_, _ = fmt.Sscan(figure, kilobytes)
	}
	return f
}
