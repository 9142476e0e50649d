package xdshost

import (
	"fmt"
	"strings"
)

// supersetWarning begins the only sign that the cache gives of a discarded watch.
// Its arguments are the request's type URL, its names, and the reason.
const supersetWarning = "ADS mode: not responding"

// logger shows the library's warnings. It runs under the cache's lock, so it must
// never call the cache.
type logger struct{ plane *controlPlane }

func (logger) Debugf(string, ...any) {}
func (logger) Infof(string, ...any)  {}

func (l logger) Errorf(format string, args ...any) { l.Warnf(format, args...) }

func (l logger) Warnf(format string, args ...any) {
	if strings.HasPrefix(format, supersetWarning) {
		names, _ := args[1].([]string)
		l.plane.tracker.discarded(names)
	}
	l.plane.warn(fmt.Sprintf(format, args...))
}
