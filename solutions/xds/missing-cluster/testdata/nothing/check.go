package exercise

import (
	"errors"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/xdshost"
)

// Check lets nothing be published.
func Check(xdshost.Resources, *cache.Snapshot) error { return errors.New("refused") }
