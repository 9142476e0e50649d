package resource

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"sigs.k8s.io/yaml"
)

// Format writes a message as YAML, in the form that Envoy's documentation uses.
func Format(message proto.Message) string {
	encoded, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
	if err == nil {
		encoded, err = yaml.JSONToYAML(encoded)
	}
	if err != nil {
		return fmt.Sprint(message)
	}
	return string(encoded)
}
