package course

// Pack describes a set of lessons that is not built in. It is that folder's pack.yaml.
type Pack struct {
	Format int    `yaml:"format"`
	Name   string `yaml:"name"`
	// Sealed marks the students' copy.
	Sealed bool `yaml:"sealed,omitempty"`
	// Share lists the kinds of section, of hint and recap, that the students' copy keeps.
	Share []string `yaml:"share,omitempty"`

	// Archive is the students' copy as a zip, for a workspace to keep. It is nil
	// unless the pack is sealed.
	Archive []byte `yaml:"-"`
}
