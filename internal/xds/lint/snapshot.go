package lint

import (
	"slices"

	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// snapshot is the resources of all the files together.
type snapshot struct {
	files   []*envoyfile.File
	order   map[string]int // of the files, by name
	entries []*envoyfile.Entry
	// kept is the last entry of each name, which is the one that NewSnapshot keeps.
	kept     map[resource.Ref]*envoyfile.Entry
	mentions []mention
	// incomplete says that something could not be read, so names cannot be compared.
	incomplete bool
}

// mention is a place at which a kept entry names another resource.
type mention struct {
	resource.Mention
	file  *envoyfile.File
	entry *envoyfile.Entry
}

func refOf(entry *envoyfile.Entry) resource.Ref {
	return resource.Ref{Type: entry.Type(), Name: entry.Name}
}

func newSnapshot(files []*envoyfile.File) *snapshot {
	s := &snapshot{files: files, order: map[string]int{}, kept: map[resource.Ref]*envoyfile.Entry{}}
	for i, file := range files {
		s.order[file.Name] = i
		s.entries = append(s.entries, file.Entries...)
		s.incomplete = s.incomplete || slices.ContainsFunc(file.Notes, func(n envoyfile.Note) bool { return n.Kind == envoyfile.Invalid })
	}
	for _, entry := range s.entries {
		s.kept[refOf(entry)] = entry
	}
	for _, file := range files {
		for _, entry := range file.Entries {
			if !s.counts(entry) {
				continue
			}
			for _, m := range resource.Mentions(entry.Message) {
				s.mentions = append(s.mentions, mention{m, file, entry})
			}
		}
	}
	return s
}

// counts says whether an entry takes effect. A bootstrap may have several Listeners with no name.
func (s *snapshot) counts(entry *envoyfile.Entry) bool {
	return s.kept[refOf(entry)] == entry || entry.Static && entry.Name == ""
}

// elsewhere says whether the resource that m names is not for these files to supply.
func (m mention) elsewhere() bool {
	return m.Source == resource.FromFile || m.Source == resource.FromControlPlane && m.file.Elsewhere[m.Type]
}

// inAPIListener says whether m is in the part of a Listener that only gRPC reads.
func (m mention) inAPIListener() bool { return m.Path[0] == "api_listener" }

// seenByLibrary says whether Consistent follows m. It follows a Cluster to its
// endpoints, and a filter chain or a scope to its routes.
func (m mention) seenByLibrary() bool {
	return m.Type == resource.EDS || m.Type == resource.RDS && m.entry.Type() != "ECDS" && !m.inAPIListener()
}
