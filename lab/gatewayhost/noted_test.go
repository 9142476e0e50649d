package gatewayhost

import (
	"slices"
	"testing"

	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"

	"github.com/cplab/cplab/lab/wire"
)

func TestANoteFollowsEveryChangeOfTheCache(t *testing.T) {
	var kinds []string
	c := &notedCache{SnapshotCache: cache.NewSnapshotCache(false, cache.IDHash{}, nil), note: func(n wire.Note) { kinds = append(kinds, n.Kind) }}
	set := func(version, policy string) func() {
		return func() {
			resources, err := Resources(policy, nil)
			if err != nil {
				t.Fatal(err)
			}
			snapshot, err := cache.NewSnapshot(version, resources)
			if err != nil {
				t.Fatal(err)
			}
			if err := c.SetSnapshot(t.Context(), "key", snapshot); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, step := range []struct {
		name string
		do   func()
		want []string
	}{
		{"the first snapshot", set("v1", ""), []string{wire.NoteSetting, wire.NoteSet}},
		{"the same again", set("v1", ""), nil},
		{"other content under that version", set("v1", "RING_HASH"), []string{wire.NoteChanged}},
		{"a new version", set("v2", "RING_HASH"), []string{wire.NoteSetting, wire.NoteSet}},
		{"a clear", func() { c.ClearSnapshot("key") }, []string{wire.NoteChanged}},
	} {
		kinds = nil
		if step.do(); !slices.Equal(kinds, step.want) {
			t.Errorf("%s gave the notes %q, want %q", step.name, kinds, step.want)
		}
	}
}
