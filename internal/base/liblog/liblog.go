// Package liblog is where the libraries in cplab's process log. On the terminal their lines
// would tear the TUI, and most are about something that a lesson broke on purpose.
package liblog

import (
	"io"
	"os"
	"path/filepath"
	"sync"
)

// largest is the size past which the file starts afresh. A NACK loop logs without end.
const largest = 1 << 20

// Writer appends to the log, or drops what it is given until Open has succeeded.
var Writer io.Writer = &log

var log file

type file struct {
	mu   sync.Mutex
	out  *os.File
	used bool
}

// Open starts logging to a file in the user's cache folder, which their cplabs share, and returns it.
func Open() (*os.File, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(cache, "cplab", "libraries.log")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	log.mu.Lock()
	defer log.mu.Unlock()
	if log.out, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		log.trim()
	}
	return log.out, err
}

// Path names the log, or is "" if no library of this process has written to it.
func Path() string {
	log.mu.Lock()
	defer log.mu.Unlock()
	if !log.used {
		return ""
	}
	return log.out.Name()
}

// Write never fails, since a library would report that on the terminal.
func (f *file) Write(line []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.out != nil {
		f.trim()
		_, err := f.out.Write(line)
		f.used = f.used || err == nil
	}
	return len(line), nil
}

func (f *file) trim() {
	if info, err := f.out.Stat(); err == nil && info.Size() > largest {
		_ = f.out.Truncate(0)
	}
}
