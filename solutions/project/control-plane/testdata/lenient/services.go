package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"sigs.k8s.io/yaml"
)

// service is one entry of the file.
type service struct {
	Name      string           `json:"name"`
	Endpoints []netip.AddrPort `json:"endpoints"`
	// Policy is the name of a Cluster_LbPolicy, or "" for round robin.
	Policy string `json:"policy"`
	// Listen is where Envoys take requests for it, if they do.
	Listen netip.AddrPort `json:"listen"`
	// Group is the nodes that are told of it.
	Group string `json:"group"`
}

// parse returns all of a file's services by group, or none and the first fault.
func parse(data []byte) (map[string][]service, error) {
	var file struct {
		Services []service `json:"services"`
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	// A file that is being written in place is empty for a moment.
	if file.Services == nil {
		return nil, errors.New(`it has no list of services; to serve none, write "services: []"`)
	}
	groups := map[string][]service{}
	for i, s := range file.Services {
		group := cmp.Or(s.Group, defaultGroup)
		if err := s.check(groups[group]); err != nil {
			return nil, fmt.Errorf("service %d, %q: %w", i+1, s.Name, err)
		}
		groups[group] = append(groups[group], s)
	}
	return groups, nil
}

// check says why s cannot be served beside others.
func (s service) check(others []service) error {
	if s.Name == "" || strings.Contains(s.Name, "/") {
		return errors.New("it needs a name, with no slash")
	}
	for _, other := range others {
		if other.Name == s.Name {
			return errors.New("its name is taken")
		}
	}
	if _, known := cluster.Cluster_LbPolicy_value[s.Policy]; !known && s.Policy != "" {
		return fmt.Errorf("there is no policy %q", s.Policy)
	}
	for i, address := range s.Endpoints {
		if address.Port() == 0 {
			return fmt.Errorf("endpoint %d has no port", i+1)
		}
	}
	return nil
}
