package xdshost

import (
	"maps"
	"slices"

	"github.com/cplab/cplab/lab/wire"
)

// noteDropped notes each type of which a Publish hook was given resources, and has published none.
func (p *controlPlane) noteDropped(key string, given []wire.Resource) {
	snapshot, err := p.snapshots.GetSnapshot(key)
	if err != nil {
		return
	}
	typeURLs := map[string]bool{}
	for _, r := range given {
		typeURLs[r.TypeURL] = true
	}
	for _, typeURL := range slices.Sorted(maps.Keys(typeURLs)) {
		if len(snapshot.GetResources(typeURL)) == 0 {
			p.conn.Note(wire.Note{Source: "cache", Kind: wire.NoteTypeDropped, Subject: key, Gist: typeURL, Failed: true, Text: key + ": 0 × " + typeURL})
		}
	}
}
