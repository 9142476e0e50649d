package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/workspace"
	"github.com/cplab/cplab/internal/teaching/assignment"
	"github.com/cplab/cplab/internal/teaching/pack"
)

// material is what --pack and --assignment name. Each is nil if its flag is not given,
// but for the assignment that the pack itself holds.
type material struct {
	packPath, assignmentPath string

	pack       *pack.Pack
	assignment *assignment.Assignment
	// secretSeed is the pack's, or 0 if it has no answers or the assignment gives a seed.
	secretSeed int64
}

// seedIsGiven reports whether the assignment chooses the seed.
func (m material) seedIsGiven() bool { return m.assignment != nil && m.assignment.Seed != nil }

func (a *app) addMaterialOptions(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&a.packPath, "pack", "", i18n.T("use the lessons of the pack in this `DIR` or zip"))
	flags.StringVar(&a.assignmentPath, "assignment", "", i18n.T("use the lessons, weights and seed of this assignment `FILE`"))
	_ = root.MarkPersistentFlagFilename("assignment", "yaml", "yml")
}

func (a *app) openMaterial() (err error) {
	if a.assignmentPath != "" {
		if a.assignment, err = assignment.Read(a.assignmentPath); err != nil {
			return err
		}
	}
	if a.packPath != "" {
		if a.pack, err = pack.Open(a.packPath); err != nil {
			return err
		}
		a.assignment = cmp.Or(a.assignment, a.pack.Assignment)
		a.pack.Assignment = a.assignment
	}
	return nil
}

// chooseLessons reads the lessons in view: those of the
// assignment, or else of the pack, or else the course and the workspace's own packs.
func (a *app) chooseLessons(cmd *cobra.Command) (err error) {
	if err := a.openMaterial(); err != nil {
		return err
	}
	seed := int64(course.DefaultSeed)
	if a.seedIsGiven() {
		seed = int64(*a.assignment.Seed)
	}
	if a.course, err = (course.Source{Tree: a.files}).Load(seed); err != nil {
		return err
	}
	switch {
	case a.pack != nil:
		var own *course.Course
		if a.course, own, err = withPack(a.course, a.pack, seed); err != nil {
			return err
		}
		if !a.pack.Pack.Sealed && !a.seedIsGiven() {
			a.secretSeed = own.SecretSeed()
		}
		if a.assignment == nil {
			a.course = own
		}
	default:
		a.addKeptPacks(cmd.Annotations[keptPacks], seed)
	}
	if a.assignment != nil {
		a.course, err = a.assignment.Select(a.course)
	}
	return err
}

// withPack returns c with a pack's lessons, and those by themselves. On failure, all is c.
func withPack(c *course.Course, p *pack.Pack, seed int64) (all, own *course.Course, err error) {
	if own, err = p.Course(seed); err == nil {
		all, err = c.With(own)
	}
	return cmp.Or(all, c), own, err
}

// A command's annotation keptPacks says whose packs are in view, if not the nearest workspace's.
const (
	keptPacks          = "kept-packs"
	ofDefaultWorkspace = "default" // with none nearby, those of the one that learn would open
	ofNoWorkspace      = "none"
)

func (a *app) addKeptPacks(whose string, seed int64) {
	if whose == ofNoWorkspace {
		return
	}
	w, err := a.findWorkspace()
	if err != nil && whose == ofDefaultWorkspace && a.dir == "" {
		w, err = workspace.Open(defaultWorkspace)
	}
	if err != nil {
		return // a command that needs a workspace says what is wrong with it
	}
	a.course = a.withKeptPacks(a.course, w, seed)
}

func (a *app) withKeptPacks(c *course.Course, w *workspace.Workspace, seed int64) *course.Course {
	for _, path := range w.Packs() {
		p, err := pack.Open(path)
		if err == nil {
			c, _, err = withPack(c, p, seed)
		}
		if err == nil && p.Assignment != nil {
			err = p.Assignment.Apply(c) // to the course's own lessons too
		}
		if err != nil {
			a.warn(i18n.T("leaving out a pack that cannot be read; name it again with --pack: %v", err))
		}
	}
	return c
}

func (a *app) warn(message string) { fmt.Fprintln(a.Err, "cplab:", textfile.Printable(message)) }

// sameFile reports whether two paths exist and are one file.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, other := os.Stat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}
