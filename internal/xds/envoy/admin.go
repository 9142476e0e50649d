package envoy

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/model/state"
)

// Only the fields that the lab reads, so that an extension that cplab does not link does no harm.
type (
	configDump struct {
		Configs []struct {
			Active    []dumpedCluster `json:"dynamic_active_clusters"`
			Warming   []dumpedCluster `json:"dynamic_warming_clusters"`
			Listeners []struct {
				Name    string
				Active  *struct{} `json:"active_state"`
				Warming *struct{} `json:"warming_state"`
				Error   *struct {
					Details string
					Failed  struct{ Name string } `json:"failed_configuration"`
				} `json:"error_state"`
			} `json:"dynamic_listeners"`
		}
	}
	dumpedCluster struct{ Cluster struct{ Name string } }

	listenerStatuses struct {
		Statuses []struct {
			Name    string
			Address struct {
				Socket struct {
					Address string
					Port    int `json:"port_value"`
				} `json:"socket_address"`
			} `json:"local_address"`
		} `json:"listener_statuses"`
	}
	serverInfo struct{ Version, State string }
	gauges     struct{ Stats []struct{ Value int } }
)

// Facts reads the admin API. draining is whether a Listener has yet to go, after which Envoy may
// unsubscribe from its routes.
func (p *Process) Facts(ctx context.Context) (facts state.Envoy, draining bool, err error) {
	var (
		drains   gauges
		info     serverInfo
		dump     configDump
		statuses listenerStatuses
	)
	if err = read(ctx, p, "/stats?format=json&filter=^listener_manager.total_.*_draining$", &drains); err == nil {
		err = read(ctx, p, "/server_info", &info)
	}
	if err == nil {
		err = read(ctx, p, "/config_dump", &dump)
	}
	if err == nil {
		err = read(ctx, p, "/listeners?format=json", &statuses)
	}
	facts = state.Envoy{
		Version: releaseIn(info.Version), Admin: p.Admin, Ready: info.State == "LIVE", Log: p.Warnings(),
		Active: map[string][]string{"CDS": nil, "LDS": nil}, Warming: map[string][]string{"CDS": nil, "LDS": nil},
		Rejected: map[string]string{}, Listeners: map[string]string{},
	}
	for _, section := range dump.Configs {
		for _, c := range section.Active {
			facts.Active["CDS"] = append(facts.Active["CDS"], c.Cluster.Name)
		}
		for _, c := range section.Warming {
			facts.Warming["CDS"] = append(facts.Warming["CDS"], c.Cluster.Name)
		}
		for _, l := range section.Listeners {
			if l.Active != nil {
				facts.Active["LDS"] = append(facts.Active["LDS"], l.Name)
			}
			if l.Warming != nil {
				facts.Warming["LDS"] = append(facts.Warming["LDS"], l.Name)
			}
			if l.Error != nil {
				facts.Rejected[l.Error.Failed.Name] = state.Clip(l.Error.Details)
			}
		}
	}
	for typ := range facts.Active {
		slices.Sort(facts.Active[typ])
		slices.Sort(facts.Warming[typ])
	}
	for _, l := range statuses.Statuses {
		if socket := l.Address.Socket; socket.Port != 0 && slices.Contains(facts.Active["LDS"], l.Name) {
			facts.Listeners[l.Name] = net.JoinHostPort(socket.Address, strconv.Itoa(socket.Port))
		}
	}
	for _, gauge := range drains.Stats {
		draining = draining || gauge.Value > 0
	}
	return facts, draining, err
}

func read[T any](ctx context.Context, p *Process, path string, into *T) error {
	const largestDump = 256 << 20
	status, body, err := p.get(ctx, p.Admin, p.Admin, path, largestDump)
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("GET %s: %d %s", path, status, state.Clip(string(body)))
	}
	if err == nil {
		err = json.Unmarshal(body, into)
	}
	return err
}

// Get sends a request to one of its Listeners, and returns the body of a reply with status 200.
func (p *Process) Get(ctx context.Context, address, host, path string) (string, error) {
	status, body, err := p.get(ctx, address, host, path, state.LongestText)
	text := strings.TrimSpace(strings.ToValidUTF8(string(body), "?"))
	if err == nil && status != http.StatusOK {
		return "", fmt.Errorf("%d %s", status, strings.TrimSuffix(http.StatusText(status)+": "+text, ": "))
	}
	return text, err
}

func (p *Process) get(ctx context.Context, address, host, path string, limit int64) (status int, body []byte, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/"+strings.TrimPrefix(path, "/"), nil)
	if err != nil {
		return 0, nil, err
	}
	request.Host = host
	response, err := p.http.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(io.LimitReader(response.Body, limit))
	return response.StatusCode, body, err
}
