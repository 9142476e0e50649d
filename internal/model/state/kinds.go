package state

import (
	"cmp"
	"slices"
	"strings"
)

// Kind is a kind of object that the cluster has.
type Kind struct {
	// Name is such as "Deployment", Group such as "apps", and Resource such as "deployments".
	Name     string `json:"name"`
	Group    string `json:"group"`
	Resource string `json:"resource"`
	// Versions lists those that are served. The lab reads the first.
	Versions []string `json:"versions"`
	// Storage is the one that a custom kind is stored in, if it is served.
	Storage string `json:"storage"`
	// Aliases lists its singular and its short names.
	Aliases    []string `json:"aliases"`
	Namespaced bool     `json:"namespaced"`
	// Custom is whether a CRD defines it, and Served is false until that is established.
	Custom bool `json:"custom"`
	Served bool `json:"served"`
	// Prefix begins the keys of its objects: its name in lower case, and then its group if
	// another kind has that name.
	Prefix string `json:"prefix"`
	// Watched is whether the lab follows its objects. Unreadable says why they cannot be listed.
	Watched    bool   `json:"watched"`
	Unreadable string `json:"unreadable"`
	// Observes is whether its schema has a status.observedGeneration.
	Observes bool `json:"observes"`
}

// ID is the kind's key in Kinds. For a custom kind it is also the name of the CRD.
func (k Kind) ID() string { return ResourceID(k.Group, k.Resource) }

// ResourceID names a resource as kubectl api-resources does, such as "pods" or "deployments.apps".
func ResourceID(group, resource string) string { return strings.TrimSuffix(resource+"."+group, ".") }

// Named reports whether kubectl would take name for the kind: its name, its plural or an
// alias, in any case, and perhaps followed by its group, or by a version and its group.
func (k Kind) Named(name string) bool {
	name, qualifier, qualified := strings.Cut(strings.ToLower(name), ".")
	if !strings.EqualFold(name, k.Name) && name != k.Resource && !slices.Contains(k.Aliases, name) {
		return false
	}
	version, group, _ := strings.Cut(qualifier, ".")
	return !qualified || qualifier == k.Group || group == k.Group && slices.Contains(k.Versions, version)
}

// KindsNamed returns the kinds that a name stands for. A built-in kind hides any other.
func KindsNamed(kinds map[string]Kind, name string) (named []Kind) {
	for _, kind := range kinds {
		if kind.Named(name) {
			named = append(named, kind)
		}
	}
	rank := func(k Kind) int {
		return slices.Index([]bool{!k.Custom && k.Group == "", !k.Custom, k.Served, true}, true)
	}
	slices.SortFunc(named, func(a, b Kind) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.ID(), b.ID())) })
	if i := slices.IndexFunc(named, func(k Kind) bool { return rank(k) > rank(named[0]) }); i >= 0 {
		return named[:i]
	}
	return named
}

// ShortKey leaves the default namespace, where nearly everything in a lesson is, out of a namespace/name.
func ShortKey(key string) string { return strings.TrimPrefix(key, "default/") }

// Subject is the short key of the object with this namespace and name. Either may be "".
func Subject(namespace, name string) string {
	if namespace == "" || name == "" {
		return name
	}
	return ShortKey(namespace + "/" + name)
}
