// Package exercise chooses the versions of a control plane's snapshots.
package exercise

import (
	"fmt"

	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	cachev3 "github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	resourcev3 "github.com/envoyproxy/go-control-plane/pkg/resource/v3"

	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

// Program hands the exercise to the lab. A check uses its own copy of this file.
func Program() host.Program { return xdshost.Program(xdshost.Hooks{Version: labVersion}) }

// labVersion lets a Runtime named thousands stand for that many publishes, which would take too long.
func labVersion(resources xdshost.Resources) (string, error) {
	if list := resources[resourcev3.RuntimeType]; len(list) != 1 || cachev3.GetResourceName(list[0]) != "thousands" {
		return Version(resources)
	}
	first, last := map[string]int{}, ""
	for i := 1; i <= 4000; i++ {
		v, err := Version(xdshost.Resources{resourcev3.RuntimeType: {&runtimev3.Runtime{Name: fmt.Sprint("layer-", i)}}})
		if err != nil {
			return "", err
		}
		// These calls are closer together than any publishes, so a clock may not have moved since the last.
		if first[v] != 0 && v != last {
			return "", fmt.Errorf("snapshots %d and %d both got the version %q", first[v], i, v)
		}
		first[v], last = i, v
	}
	return Version(resources)
}
