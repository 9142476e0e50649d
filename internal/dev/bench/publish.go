package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"
)

const service = `- "@type": type.googleapis.com/envoy.config.cluster.v3.Cluster
  name: c%d
  type: EDS
  connect_timeout: 1s
  eds_cluster_config: {eds_config: {ads: {}}}
- "@type": type.googleapis.com/envoy.config.endpoint.v3.ClusterLoadAssignment
  cluster_name: c%[1]d
  endpoints:
  - lb_endpoints:
    - endpoint: {address: {socket_address: {address: 127.0.0.1, port_value: 8080}}}
`

// publish times xds publish beside lint of the same file, and then on one that is five times as large.
func (b *bench) publish() ([]row, error) {
	const small, large = 10_000, 50_000
	files := map[int]string{}
	for _, clusters := range []int{small, large} {
		text := []byte("resources:\n")
		for i := range clusters {
			text = fmt.Appendf(text, service, i)
		}
		files[clusters] = filepath.Join(b.dir, fmt.Sprint(clusters, ".yaml"))
		if err := os.WriteFile(files[clusters], text, 0o644); err != nil {
			return nil, err
		}
	}
	medians, err := alternate(min(b.rounds, 3), func() (time.Duration, error) { return b.publishOnce(files[small]) }, func() (time.Duration, error) {
		lint := b.cplab("lint", files[small])
		lint.Env = append(lint.Env, "PATH=", "CPLAB_ENVOY=") // xds publish asks no Envoy either
		took, _, err := timed(lint)
		return took, err
	}, func() (time.Duration, error) { return b.publishOnce(files[large]) })
	if err != nil {
		return nil, err
	}
	return []row{
		within("xds publish of 10,000 Clusters", medians[0], "lint", medians[1], 1.5),
		within("  of 50,000", medians[2], "10,000", medians[0], 1.2*large/small),
	}, nil
}

// publishOnce has a new lab, so that nothing of an earlier snapshot can be reused.
func (b *bench) publishOnce(file string) (time.Duration, error) {
	up := b.cplab("up")
	output, err := launch(up)
	if err != nil {
		return 0, err
	}
	defer end(up)
	if err := awaitLine(output, "ready"); err != nil {
		return 0, err
	}
	took, _, err := timed(b.cplab("do", "xds", "publish", "edge", file, "--version", "v1"))
	return took, err
}
