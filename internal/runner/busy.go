package runner

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Busy reports whether a thread of the program, or of any that it has started, is running or is
// kept from running at this instant. Where there is no /proc it is always false.
func (p *Program) Busy() bool { return busy(strconv.Itoa(p.PID())) }

func busy(pid string) bool {
	tasks := filepath.Join("/proc", pid, "task")
	threads, _ := os.ReadDir(tasks) // it may just have ended
	for _, thread := range threads {
		stat, _ := os.ReadFile(filepath.Join(tasks, thread.Name(), "stat"))
		// The state follows the name, which is in brackets and may hold any character.
		if at := bytes.LastIndexByte(stat, ')') + len(") "); at < len(stat) && strings.ContainsRune("RDTt", rune(stat[at])) {
			return true
		}
		children, _ := os.ReadFile(filepath.Join(tasks, thread.Name(), "children"))
		for child := range strings.FieldsSeq(string(children)) {
			if busy(child) {
				return true
			}
		}
	}
	return false
}
