// Package envoyfile reads xDS resources from files as people have them. It takes
// what Envoy's own loader takes, which is more than protojson does, and it
// remembers the line of every field.
package envoyfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/xds/resource"
)

// File is what one file holds.
type File struct {
	Name    string
	Entries []*Entry
	// Settings is the sections of each bootstrap beside its static_resources. No snapshot holds them.
	Settings []*Entry
	Notes    []Note
	// Elsewhere has the short names of the types that this file has no place for:
	// a bootstrap leaves them to a control plane, or a dump was taken without them.
	Elsewhere map[string]bool
}

// Entry is one resource in a file.
type Entry struct {
	File    string
	TypeURL string
	Name    string
	Message proto.Message
	// Static says that it belongs to a bootstrap, not to a control plane.
	Static bool
	// Dumped says that it comes from a config_dump, and Warming that Envoy was not yet using it.
	Dumped, Warming bool
	// Broken says that Message lacks a field that could not be read.
	Broken bool
	place  place
}

// Type is the short name of the entry's type.
func (e *Entry) Type() string { return resource.ShortName(e.TypeURL) }

// Ref is how another resource would name the entry.
func (e *Entry) Ref() resource.Ref { return resource.Ref{Type: e.Type(), Name: e.Name} }

// String names the entry for a reader: Cluster "orders".
func (e *Entry) String() string {
	if e.Name == "" {
		return Kind(e.TypeURL)
	}
	return fmt.Sprintf("%s %q", Kind(e.TypeURL), e.Name)
}

// Kind is the name of a type without its package.
func Kind(typeURL string) string { return typeURL[strings.LastIndexAny(typeURL, "./")+1:] }

// Line is where the field at path is written or, if it is not, the nearest that holds it.
func (e *Entry) Line(path resource.Path) int {
	at := e.place
	for _, step := range path {
		i, found := slices.BinarySearchFunc(at.inside, step, func(p place, step string) int { return strings.Compare(p.step, step) })
		if !found {
			break
		}
		at = at.inside[i]
	}
	return at.line
}

// place is the line of a field, and of those inside it.
type place struct {
	step   string
	line   int
	inside []place // sorted by step
}

// NoteKind says how much a note matters.
type NoteKind int

// The kinds of note.
const (
	Invalid  NoteKind = iota // something could not be read
	Unlinked                 // an extension whose content is lost, since its type is not linked
	Opaque                   // something that no validator sees, such as the content of a TypedStruct
	Doubtful                 // something was read, but may not mean what its author thinks
)

// Note is a remark on one line of a file.
type Note struct {
	Kind  NoteKind
	Line  int
	Entry *Entry // nil outside a resource
	Path  resource.Path
	Cause string
}

// MaxSize is the size of the largest file that is read.
const MaxSize = 64 << 20

// TooLarge is the error for a file over MaxSize.
func TooLarge(name string) error {
	return fault.Usage.Wrap(i18n.Errorf("%s is larger than %d MB; split it", name, MaxSize>>20))
}

// Read decodes a YAML or JSON file. It fails only if the text cannot be parsed,
// is beyond a limit, or is no kind of Envoy file; any other mistake is a Note.
func Read(name string, data []byte, variables Variables) (*File, error) {
	if len(data) > MaxSize {
		return nil, TooLarge(name)
	}
	text, err := textfile.Text(name, data)
	if err == nil {
		text, err = Expand(name, text, variables)
	}
	if err != nil {
		return nil, err
	}
	parsed, err := textfile.Parse(name, text)
	if err != nil {
		return nil, err
	}
	d := &decoder{file: &File{Name: name, Elsewhere: map[string]bool{}}, dumped: map[string]bool{}}
	// After a slip the tree is not what its author meant, so it is not read.
	for _, slip := range parsed.Slips() {
		d.note(Invalid, slip.Line, slip.Cause)
	}
	if len(d.file.Notes) > 0 {
		return d.file, nil
	}
	documents := parsed.Roots()
	if len(documents) == 0 {
		return nil, textfile.Errorf(name, 1, "%s", noResources())
	}
	for _, document := range documents {
		if err := d.document(document); err != nil {
			return nil, err
		}
	}
	return d.file, nil
}

// Incomplete returns an error if the entries are less than the file says, so
// that publishing them would send something else.
func (f *File) Incomplete() error {
	const shown = 10
	var problems []error
	for _, note := range f.Notes {
		if note.Kind != Invalid && note.Kind != Unlinked || slices.Contains(f.Settings, note.Entry) {
			continue
		}
		if len(problems) == shown {
			problems = append(problems, i18n.Errorf("there are more; to see them all, run: cplab lint %s", f.Name))
			break
		}
		cause := note.Cause
		if len(note.Path) > 0 {
			cause = note.Path.String() + ": " + cause
		}
		if note.Entry != nil {
			cause = note.Entry.String() + ": " + cause
		}
		if note.Kind == Unlinked {
			cause = i18n.T("%s, so it cannot be published; remove it", cause)
		}
		problems = append(problems, textfile.Errorf(f.Name, note.Line, "%s", cause))
	}
	return fault.Usage.Wrap(errors.Join(problems...))
}
