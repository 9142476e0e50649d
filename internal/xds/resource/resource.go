// Package resource reads xDS resources from files, and says what they hold.
package resource

import (
	"crypto/sha256"
	"fmt"
	"net"
	"path"
	"strconv"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
	resourcev3 "github.com/envoyproxy/go-control-plane/pkg/resource/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
)

// The short names of the types that the lab follows references between.
const (
	LDS = "LDS"
	RDS = "RDS"
	CDS = "CDS"
	EDS = "EDS"
	SDS = "SDS"
)

var shortNames = map[string]string{
	resourcev3.ListenerType:        LDS,
	resourcev3.RouteType:           RDS,
	resourcev3.ClusterType:         CDS,
	resourcev3.EndpointType:        EDS,
	resourcev3.SecretType:          SDS,
	resourcev3.ScopedRouteType:     "SRDS",
	resourcev3.VirtualHostType:     "VHDS",
	resourcev3.RuntimeType:         "RTDS",
	resourcev3.ExtensionConfigType: "ECDS",
	resourcev3.RateLimitConfigType: "RLS",
}

// ShortName returns the name that people use for a type, such as EDS.
func ShortName(typeURL string) string {
	if name, ok := shortNames[typeURL]; ok {
		return name
	}
	return path.Base(typeURL)
}

// TypeURL is the inverse of ShortName. It returns "" for an unknown name.
func TypeURL(shortName string) string {
	for typeURL, name := range shortNames {
		if name == shortName {
			return typeURL
		}
	}
	return ""
}

// Resource is one decoded xDS resource. It is never modified.
type Resource struct {
	Type    string // the short name
	Name    string
	Digest  string
	Message proto.Message // nil if it could not be decoded
	Refs    []Ref
}

// Set is resources by the short name of their type, and then by name.
type Set map[string]map[string]*Resource

// Add puts r in the set, in place of any with the same type and name.
func (s Set) Add(r *Resource) {
	if s[r.Type] == nil {
		s[r.Type] = map[string]*Resource{}
	}
	s[r.Type][r.Name] = r
}

// Decode reads a resource as it is on the wire. Its digest is that of the bytes,
// which the cache marshals deterministically.
func Decode(typeURL string, value []byte) *Resource {
	r := &Resource{Type: ShortName(typeURL), Digest: Digest(value)}
	if message, err := anypb.UnmarshalNew(&anypb.Any{TypeUrl: typeURL, Value: value}, proto.UnmarshalOptions{}); err == nil {
		r.Message, r.Name, r.Refs = message, cache.GetResourceName(message), References(message)
	}
	return r
}

// Digest returns a short string that stands for content.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return fmt.Sprintf("%x", sum[:8])
}

// Addresses lists the endpoints of a ClusterLoadAssignment, as host:port.
func (r *Resource) Addresses() []string {
	assignment, _ := r.Message.(*endpointv3.ClusterLoadAssignment)
	var addresses []string
	for _, locality := range assignment.GetEndpoints() {
		for _, endpoint := range locality.GetLbEndpoints() {
			socket := endpoint.GetEndpoint().GetAddress().GetSocketAddress()
			addresses = append(addresses, net.JoinHostPort(socket.GetAddress(), strconv.Itoa(int(socket.GetPortValue()))))
		}
	}
	return addresses
}
