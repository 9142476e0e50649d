package resource

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/types/known/anypb"

	// A file may name any extension that is linked.
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"

	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/textfile"
)

// Variables gives the value of a ${name} in a file.
type Variables func(name string) (string, error)

var variable = regexp.MustCompile(`\$\{([\w.-]+)\}`)

// Read returns the resources of a YAML or JSON file with a top-level resources
// list, in which each entry has an "@type". An error names the file and the line.
func Read(name string, data []byte, variables Variables) ([]*anypb.Any, error) {
	data, err := expand(name, textfile.Normalize(data), variables)
	if err != nil {
		return nil, err
	}
	var resources []*anypb.Any
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document struct {
			Resources []yaml.Node `yaml:"resources"`
		}
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, textfile.YAMLError(name, err)
		}
		for i := range document.Resources {
			resource, err := readResource(name, &document.Resources[i])
			if err != nil {
				return nil, err
			}
			resources = append(resources, resource)
		}
	}
	if len(resources) == 0 {
		return nil, textfile.Errorf(name, 1, "%s", i18n.T("no resources; the file needs a list under resources, each with an @type"))
	}
	return resources, nil
}

func expand(name string, data []byte, variables Variables) ([]byte, error) {
	var expanded bytes.Buffer
	number := 0
	for line := range strings.Lines(string(data)) {
		number++
		var failure error
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			line = variable.ReplaceAllStringFunc(line, func(match string) string {
				value, err := variables(match[2 : len(match)-1])
				failure = errors.Join(failure, err)
				return value
			})
		}
		if failure != nil {
			return nil, textfile.Errorf(name, number, "%w", failure)
		}
		expanded.WriteString(line)
	}
	return expanded.Bytes(), nil
}

var (
	protojsonPlace = regexp.MustCompile(`\(line (\d+):\d+\): (.*)`)
	quoted         = regexp.MustCompile(`"([^"]+)"`)
)

func readResource(name string, node *yaml.Node) (*anypb.Any, error) {
	var value map[string]any
	if err := node.Decode(&value); err != nil {
		return nil, textfile.YAMLError(name, err)
	}
	encoded, err := json.MarshalIndent(value, "", "")
	if err != nil {
		return nil, textfile.Errorf(name, node.Line, "%w", err)
	}
	resource := &anypb.Any{}
	if err = protojson.Unmarshal(encoded, resource); err == nil {
		return resource, nil
	}
	place := protojsonPlace.FindStringSubmatch(err.Error())
	if place == nil {
		return nil, textfile.Errorf(name, node.Line, "%w", err)
	}
	// Each line of the JSON starts with a field's name, which leads back to the YAML.
	line := node.Line
	number, _ := strconv.Atoi(place[1])
	if field := quoted.FindSubmatch(bytes.Split(encoded, []byte("\n"))[number-1]); field != nil {
		line = max(line, lineOf(node, string(field[1])))
	}
	return nil, textfile.Errorf(name, line, "%s", place[2])
}

func lineOf(node *yaml.Node, scalar string) int {
	if node.Value == scalar {
		return node.Line
	}
	for _, child := range node.Content {
		if line := lineOf(child, scalar); line > 0 {
			return line
		}
	}
	return 0
}
