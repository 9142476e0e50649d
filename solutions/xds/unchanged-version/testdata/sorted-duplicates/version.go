package exercise

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/lab/xdshost"
)

func Version(resources xdshost.Resources) (string, error) {
	var parts []string
	for typeURL, list := range resources {
		for _, r := range list {
			data, err := proto.MarshalOptions{Deterministic: true}.Marshal(r)
			if err != nil {
				return "", err
			}
			parts = append(parts, fmt.Sprintf("%s %x", typeURL, data))
		}
	}
	slices.Sort(parts)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(parts, ",")))), nil
}
