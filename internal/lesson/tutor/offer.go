package tutor

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/page"
)

// The choices of an offer.
const (
	deleteCluster = iota
	keepCluster
)

// spareClusters lists the other chapters that have a kind cluster, and that the
// learner has not been asked about since they were last there.
func (t *Tutor) spareClusters(ctx context.Context, chapter *course.Chapter) []string {
	if t.Labs.Kind == nil {
		return nil
	}
	others := slices.DeleteFunc(t.Course.ChapterIDs(), func(id string) bool { return id == chapter.ID || t.offered[id] })
	delete(t.offered, chapter.ID)
	kept, _ := t.Labs.Kind.Spare(ctx, others) // starting the lab reports a missing engine
	return kept
}

func (s *openLesson) offerPage(clusters *kind.Clusters) page.Page {
	name := clusters.Name(s.spare[0])
	return page.Page{
		ID: s.ID + " " + name, Kind: page.Question, Lesson: s.ID, View: s.Steps[0].View, Chosen: -1, Notice: s.notice,
		Title:   i18n.T("A cluster to spare"),
		Ask:     i18n.T("Delete the kind cluster %s, which this chapter does not use?", name),
		Body:    i18n.T("It holds none of your work, and takes about 500 MB of memory. cplab creates it again if you go back."),
		Choices: []string{deleteCluster: i18n.T("Delete it"), keepCluster: i18n.T("Keep it")},
	}
}

// answerOffer goes on to the next offer, or to the lesson.
func (t *Tutor) answerOffer(ctx context.Context, choice int) error {
	s := t.lesson
	if choice != deleteCluster && choice != keepCluster {
		return nil
	}
	chapter := s.spare[0]
	if choice == deleteCluster {
		if err := t.Labs.Kind.Delete(ctx, chapter); err != nil {
			s.notice = err.Error()
		}
	}
	t.offered[chapter], s.spare = true, s.spare[1:]
	return t.goTo(ctx, s.at, false)
}
