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
	// served says whether another cache supplies a resource. It may be nil.
	served func(resource.Ref) bool
	// incomplete says that something could not be read, so names cannot be compared.
	incomplete bool
}

// mention is a place at which a kept entry names another resource.
type mention struct {
	resource.Mention
	file  *envoyfile.File
	entry *envoyfile.Entry
}

func newSnapshot(files []*envoyfile.File, served func(resource.Ref) bool) *snapshot {
	s := &snapshot{files: files, served: served, order: map[string]int{}, kept: map[resource.Ref]*envoyfile.Entry{}}
	for i, file := range files {
		s.order[file.Name] = i
		s.entries = append(s.entries, file.Entries...)
		s.incomplete = s.incomplete || slices.ContainsFunc(file.Notes, func(n envoyfile.Note) bool { return n.Kind == envoyfile.Invalid })
	}
	for _, entry := range s.entries {
		s.kept[entry.Ref()] = entry
	}
	for _, file := range files {
		for _, entry := range slices.Concat(file.Entries, file.Settings) {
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
	return s.kept[entry.Ref()] == entry || entry.Static && entry.Name == ""
}

// elsewhere says whether the resource that m names is not for these files to supply.
func (m mention) elsewhere() bool {
	switch m.Source {
	case resource.FromFile, resource.FromAgent:
		return true
	case resource.FromBootstrap:
		if m.entry.Dumped {
			return m.file.Elsewhere[m.Type]
		}
		// The Cluster of a config source is static, so only a bootstrap can lack it.
		return m.Type == resource.CDS && !m.entry.Static
	default:
		return m.file.Elsewhere[m.Type]
	}
}

// inAPIListener says whether m is in the part of a Listener that only gRPC reads.
func (m mention) inAPIListener() bool { return m.Path[0] == "api_listener" }

// seenByLibrary says whether Consistent follows m. It follows a Cluster to its
// endpoints, and a filter chain or a scope to its routes.
func (m mention) seenByLibrary() bool {
	return m.Type == resource.EDS || m.Type == resource.RDS && m.entry.Type() != "ECDS" && !m.inAPIListener()
}
