// Package envoyargs works out what an Envoy container would answer. It expands
// the arguments by the kubelet's rules, and parses the result as Envoy's Bootstrap.
package envoyargs

import (
	"errors"
	"maps"
	"regexp"
	"strings"
	"sync"
	"unicode"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3" // named by a typed_config
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"google.golang.org/protobuf/encoding/protojson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/lru"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/i18n"
)

const configFlag = "--config-yaml"

// serviceVariables are among those that the kubelet gives every container, with
// their values on a kind cluster.
var serviceVariables = map[string]string{"KUBERNETES_SERVICE_HOST": "10.96.0.1", "KUBERNETES_SERVICE_PORT": "443"}

var reference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)

// Config returns the configuration in a container's arguments, as it is written
// and as the process would receive it.
func Config(container corev1.Container) (written, expanded string, found bool) {
	for i, arg := range container.Args {
		if arg == configFlag && i+1 < len(container.Args) {
			return container.Args[i+1], expand(container.Args[i+1], container.Env), true
		}
	}
	return "", "", false
}

// The address in the lab's bootstrap, and what takes its place. The text is edited, as a parser
// of ours might read it otherwise than Envoy's.
const (
	podAddress      = "address: 0.0.0.0, port_value: 8080"
	loopbackAddress = "address: 127.0.0.1, port_value: 0"
)

// OnLoopback returns the arguments that a Pod's Envoy would receive, with its Listener moved to
// a free port on loopback.
func OnLoopback(pod corev1.PodSpec) ([]string, error) {
	for _, container := range pod.Containers {
		if _, config, _ := Config(container); strings.Contains(config, podAddress) {
			var args []string
			for _, arg := range container.Args {
				args = append(args, strings.Replace(expand(arg, container.Env), podAddress, loopbackAddress, 1))
			}
			return args, nil
		}
	}
	return nil, i18n.Errorf("no container listens on %s, so the lab cannot move it to loopback, and does not run it", "0.0.0.0:8080")
}

// expand replaces $(NAME) if NAME is a variable, and $$ by $.
func expand(arg string, env []corev1.EnvVar) string {
	variables := maps.Clone(serviceVariables)
	for _, variable := range env {
		variables[variable.Name] = variable.Value
	}
	return reference.ReplaceAllStringFunc(arg, func(match string) string {
		if match == "$$" {
			return "$"
		}
		if value, defined := variables[match[2:len(match)-1]]; defined {
			return value
		}
		return match
	})
}

// ordinaryToEnvoy matches the characters that Envoy's YAML parser keeps like any other, but
// that ours, which follows YAML 1.1, refuses or reads as a line break.
var ordinaryToEnvoy = regexp.MustCompile(`[\x{7f}-\x{9f}\x{2028}\x{2029}\x{feff}\x{fffe}\x{ffff}]`)

// Reply returns the body of the first direct response in an expanded configuration.
func Reply(config string) (string, error) {
	if known, ok := replies.Get(config); ok {
		return known.(func() (string, error))()
	}
	parse := sync.OnceValues(func() (string, error) { return parseAsEnvoy(config) })
	replies.Add(config, parse)
	return parse()
}

// replies has the latest few, since one write is seen as a request, a reply and an event of each watch.
var replies = lru.New(8)

func parseAsEnvoy(config string) (string, error) {
	// Each such character goes through the parser as one for private use that the text lacks.
	var swaps []string
	substitute := rune(0x100000)
	for character := ordinaryToEnvoy.FindString(config); character != ""; character = ordinaryToEnvoy.FindString(config) {
		for substitute < unicode.MaxRune && strings.ContainsRune(config, substitute) {
			substitute++
		}
		config, swaps = strings.ReplaceAll(config, character, string(substitute)), append(swaps, string(substitute), character)
	}
	body, err := parseReply(config)
	return strings.NewReplacer(swaps...).Replace(body), err
}

func parseReply(config string) (string, error) {
	encoded, err := yaml.YAMLToJSON([]byte(config))
	if err != nil {
		return "", err
	}
	bootstrap := &bootstrapv3.Bootstrap{}
	if err := protojson.Unmarshal(encoded, bootstrap); err != nil {
		// Its position is in the JSON, which nobody wrote.
		if _, cause, positioned := strings.Cut(err.Error(), "): "); positioned {
			return "", errors.New(cause)
		}
		return "", err
	}
	if err := bootstrap.ValidateAll(); err != nil {
		return "", err
	}
	for _, listener := range bootstrap.GetStaticResources().GetListeners() {
		for _, chain := range listener.GetFilterChains() {
			for _, filter := range chain.GetFilters() {
				manager := &hcmv3.HttpConnectionManager{}
				if filter.GetTypedConfig().UnmarshalTo(manager) == nil {
					return directResponse(manager)
				}
			}
		}
	}
	return "", errNoResponse
}

var errNoResponse = errors.New("no route has a direct_response with a body")

func directResponse(manager *hcmv3.HttpConnectionManager) (string, error) {
	if err := manager.ValidateAll(); err != nil {
		return "", err
	}
	for _, host := range manager.GetRouteConfig().GetVirtualHosts() {
		for _, route := range host.GetRoutes() {
			if body := route.GetDirectResponse().GetBody(); body != nil {
				return body.GetInlineString() + string(body.GetInlineBytes()), nil
			}
		}
	}
	return "", errNoResponse
}
