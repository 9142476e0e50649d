package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"strings"

	cluster "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	"sigs.k8s.io/yaml"
)

type service struct {
	Name      string           `json:"name"`
	Group     string           `json:"group"`
	Policy    string           `json:"policy"`
	Listen    *netip.AddrPort  `json:"listen"`
	Endpoints []netip.AddrPort `json:"endpoints"`
}

// A catalog is one group's services, by name.
type catalog map[string]service

// A sight is what one look at the file found.
type sight struct{ text, trouble string }

func look() sight {
	data, err := os.ReadFile("services.yaml")
	if err != nil {
		return sight{trouble: err.Error()}
	}
	return sight{text: string(data)}
}

func (s sight) parse() (map[string]catalog, error) {
	if s.trouble != "" {
		return nil, errors.New(s.trouble)
	}
	var file struct {
		Services []service `json:"services"`
	}
	if err := yaml.UnmarshalStrict([]byte(s.text), &file); err != nil {
		return nil, err
	}
	if file.Services == nil {
		return nil, errors.New("no list of services")
	}
	groups := map[string]catalog{}
	for _, svc := range file.Services {
		svc.Group = cmp.Or(svc.Group, "default")
		svc.Policy = cmp.Or(svc.Policy, "ROUND_ROBIN")
		if err := svc.validate(); err != nil {
			return nil, fmt.Errorf("service %q: %w", svc.Name, err)
		}
		if _, twice := groups[svc.Group][svc.Name]; twice {
			return nil, fmt.Errorf("service %q is in group %q twice", svc.Name, svc.Group)
		}
		if groups[svc.Group] == nil {
			groups[svc.Group] = catalog{}
		}
		groups[svc.Group][svc.Name] = svc
	}
	return groups, nil
}

func (s service) validate() error {
	if s.Name == "" || strings.Contains(s.Name, "/") {
		return errors.New("the name is empty or has a /")
	}
	if _, ok := cluster.Cluster_LbPolicy_value[s.Policy]; !ok {
		return fmt.Errorf("unknown policy %q", s.Policy)
	}
	if s.Listen != nil && !s.Listen.IsValid() {
		return errors.New("listen is not IP:PORT")
	}
	for _, e := range s.Endpoints {
		if !e.IsValid() || e.Port() == 0 {
			return fmt.Errorf("bad endpoint %v", e)
		}
	}
	return nil
}
