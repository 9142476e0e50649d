package gate

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/xds/resource"
)

// partialForms is how Envoy words a NACK of an update that it has applied in part.
var partialForms = map[string]struct{ prefix, separator string }{
	resource.CDS: {"Error adding/updating cluster(s) ", ", "},
	resource.LDS: {"Error adding/updating listener(s) ", "\n"},
}

// PartialRejection words such a NACK, of Clusters or of Listeners. Each reason is "NAME: why".
func PartialRejection(typ string, reasons []string) string {
	return partialForms[typ].prefix + strings.Join(reasons, partialForms[typ].separator)
}

// refusedBy reads which resources of a response a NACK refuses, where the client has applied the
// rest. It returns nil if the client has applied nothing, or does not say.
func refusedBy(reason string, r *response) (names []string) {
	var refuses func(name string) bool
	switch form, known := partialForms[r.typ]; {
	case strings.HasSuffix(reason, "...(truncated)"):
		return nil
	case known && strings.HasPrefix(reason, form.prefix):
		list := form.separator + strings.TrimPrefix(reason, form.prefix)
		refuses = func(name string) bool { return strings.Contains(list, form.separator+name+": ") }
	default: // grpc-go's words
		refuses = func(name string) bool { return strings.Contains(reason, "resource "+strconv.Quote(name)+": ") }
	}
	for _, one := range r.resources {
		if refuses(one.Name) {
			names = append(names, one.Name)
		}
	}
	return names
}

// reject takes in a NACK.
func (sub *subscription) reject(s *stream, r *response, reason string) {
	if sub.beforeWithheld != nil {
		sub.holds, sub.beforeWithheld = sub.beforeWithheld, nil
	}
	sub.refused = refusedBy(reason, r)
	s.warming.Reject(r.typ, func(name string) bool { return sub.refused != nil && !listed(sub.refused, name) })
	if sub.refused == nil {
		return
	}
	if sub.lastAccepted == nil {
		sub.lastAccepted = maps.Clone(sub.holds)
	}
	sub.apply(s, r, sub.refused)
}

// appliedAnyway lists what rejected updates have added, changed or removed since the last ACK.
func (sub *subscription) appliedAnyway() (names []string) {
	if sub.lastAccepted == nil {
		return nil
	}
	for name, now := range sub.holds {
		if before := sub.lastAccepted[name]; before == nil || before.Digest != now.Digest {
			names = append(names, name)
		}
	}
	for name := range sub.lastAccepted {
		if sub.holds[name] == nil && sub.wants(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
