package main

import (
	"net/netip"
	"os"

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

func load(path string) ([]service, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(data)
}

func parse(data []byte) ([]service, error) {
	var file struct {
		Services []service `json:"services"`
	}
	err := yaml.Unmarshal(data, &file)
	return file.Services, err
}
