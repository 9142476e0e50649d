package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/cplab/cplab/internal/model/page"
)

const (
	largestTarget, medianTarget = 300, 150 // MB
	pageDown                    = "\x1b[6~"
)

func (b *bench) memory() ([]row, error) {
	if runtime.GOOS != "linux" {
		log.Println("memory is read from /proc, so it is left out")
		return nil, nil
	}
	var peaks []int
	var largest int
	var largestLesson string
	for _, lesson := range b.lessons() {
		peak, err := b.peakOfDemo(lesson.ID)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", lesson.ID, err)
		}
		log.Printf("  %-28s %d MB", lesson.ID, peak)
		if peaks = append(peaks, peak); peak > largest {
			largest, largestLesson = peak, lesson.ID
		}
	}
	return []row{
		{work: "Peak memory of the largest lesson, " + largestLesson, ours: fmt.Sprint(largest, " MB"), target: fmt.Sprint("under ", largestTarget, " MB"), met: largest < largestTarget},
		{work: "  of the median lesson", ours: fmt.Sprint(median(peaks), " MB"), target: fmt.Sprint("at most ", medianTarget, " MB"), met: median(peaks) <= medianTarget},
	}, nil
}

// peakOfDemo steps through a lesson in the TUI, its exercise broken and fixed included.
// It returns the most MB that cplab and its child had resident at any one sample.
func (b *bench) peakOfDemo(id string) (int, error) {
	demo := b.cplab("demo", id)
	keyboard, err := onTerminal(demo)
	if err != nil {
		return 0, err
	}
	defer end(demo)
	self := fmt.Sprint(demo.Process.Pid)
	var peak, childPeak int
	err = b.poll(func() (bool, error) {
		below := residentBelow(self)
		peak, childPeak = max(peak, resident(self)+below), max(childPeak, below)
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
	if err == nil && childPeak == 0 {
		err = errors.New("its child was never seen, so the figure would be too low")
	}
	return peak >> 10, err
}

// residentBelow is that of a process's descendants, among which is the code under study.
func residentBelow(pid string) (kilobytes int) {
	threads, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, name := range threads {
		children, _ := os.ReadFile(name)
		for _, child := range strings.Fields(string(children)) {
			kilobytes += resident(child) + residentBelow(child)
		}
	}
	return kilobytes
}

// resident is a process's proportional set size, so that the pages of the one program that
// cplab and its child both run are counted once. It is 0 for a process that has ended.
func resident(pid string) (kilobytes int) {
	summary, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	_, figure, _ := strings.Cut(string(summary), "Pss:")
	_, _ = fmt.Sscan(figure, &kilobytes)
	return kilobytes
}
