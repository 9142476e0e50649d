package exercise

import (
	"fmt"
	"strconv"
	"time"

	"github.com/cplab/cplab/lab/xdshost"
)

var (
	// started sets this process's versions apart from those of the last, which clients may still hold.
	started   = strconv.FormatInt(time.Now().UnixMilli(), 36)
	published int
)

// Version names a snapshot that is about to be published. resources holds all of
// its content, by type URL. Calls never overlap.
//
// No name is used twice, so every change reaches every client. So does a rollback,
// which under its old name would miss a client that had applied part of what it rejected.
func Version(_ xdshost.Resources) (string, error) {
	published++
	return fmt.Sprintf("%s.%d", started, published), nil
}
