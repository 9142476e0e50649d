package main

import (
	"net/netip"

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
}

func parse(data []byte) ([]service, error) {
	var file struct {
		Services []service `json:"services"`
	}
	err := yaml.Unmarshal(data, &file)
	return file.Services, err
}
