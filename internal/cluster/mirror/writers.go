package mirror

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/cplab/cplab/internal/model/state"
)

// writersOf reads the server's own record of who last set each field.
func writersOf(entries []metav1.ManagedFieldsEntry) []state.Writer {
	var writers []state.Writer
	for _, entry := range entries {
		writer := state.Writer{Manager: entry.Manager, Operation: string(entry.Operation), Subresource: entry.Subresource}
		var sections map[string]map[string]json.RawMessage
		if entry.FieldsV1 != nil {
			encoded, _ := entry.FieldsV1.MarshalJSON()
			_ = json.Unmarshal(encoded, &sections) // the server wrote it
			writer.Paths = pathsIn(encoded)
		}
		for section, fields := range sections {
			section = strings.TrimPrefix(section, "f:")
			if len(fields) == 0 {
				writer.Fields = append(writer.Fields, section)
			}
			for field := range fields {
				if name, isField := strings.CutPrefix(field, "f:"); isField {
					writer.Fields = append(writer.Fields, section+"."+name)
				}
			}
		}
		slices.Sort(writer.Fields)
		writers = append(writers, writer)
	}
	// The server orders them by time, to the second.
	slices.SortStableFunc(writers, func(a, b state.Writer) int {
		return cmp.Or(cmp.Compare(a.Subresource, b.Subresource), cmp.Compare(a.Manager, b.Manager))
	})
	return writers
}

// pathsIn lists the leaves of a set of fields. An item that is known by its name is written [NAME].
func pathsIn(fieldsV1 []byte) (paths []string) {
	set := fieldpath.NewSet()
	_ = set.FromJSON(bytes.NewReader(fieldsV1)) // the server wrote it
	for path := range set.Leaves().All() {
		var text strings.Builder
		for _, step := range path {
			if key := step.Key; key != nil && len(*key) == 1 && (*key)[0].Name == "name" && (*key)[0].Value.IsString() {
				text.WriteString("[" + (*key)[0].Value.AsString() + "]")
			} else {
				text.WriteString(step.String())
			}
		}
		paths = append(paths, strings.TrimPrefix(text.String(), "."))
	}
	slices.Sort(paths)
	return paths
}
