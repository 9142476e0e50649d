package course_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/control"
)

// traffic is one round of use of each chapter's free lab. It leaves the lab as it
// found it. # stands for the round, so that no name is ever used again. Node ids are,
// because the SnapshotCache keeps a status for each one that it has ever seen.
var traffic = map[string][]string{
	"xds": {
		"xds publish edge shop.yaml blue.yaml --version blue-#",
		"client start grpc-# --node edge",
		"client start delta-# --node edge --delta",
		"client request grpc-# --until blue",
		"xds publish edge shop.yaml green.yaml --version green-# --filler 5",
		"client request grpc-# --until green",
		"xds publish key-# shop.yaml blue.yaml",
		"client start tls-# --node key-# --identity shop/tls",
		"client reconnect delta-#",
		"client stop grpc-# delta-# tls-#",
		"xds clear key-#",
	},
	"index": {
		"pod create web-# foo=value-# --count 2",
		"pod label web-#-1 foo=other-#",
		"index query testmodes other-#",
		"watch cut pods",
		"pod delete web-#-1 web-#-2",
	},
	"crd": {
		"object create gi/own-# spec.replicas=1",
		"object patch gi/own-# spec.message=changed-#",
		"object patch gi/demo spec.message=round-#",
		"object delete gi/own-# deployment/own-#",
	},
	"gateway": {
		"object patch gi/demo spec.message=round-#",
		"client request edge --until round-#",
	},
	"project": {
		"pod create web-# app=app-#",
		"object patch gi/demo spec.message=round-#",
		"pod delete web-#",
	},
}

// freeLab is a chapter's free lab, used through its control socket as cplab do uses it.
type freeLab struct {
	*control.Client
	t       *testing.T
	chapter string
	slot    *session.Session
}

func startFreeLab(t *testing.T, chapter string) freeLab {
	t.Helper()
	workspace := t.TempDir()
	post := must(control.Claim(workspace))(t)
	t.Cleanup(post.Close)
	l := freeLab{Client: must(control.Dial(workspace))(t), t: t, chapter: chapter, slot: session.New(post.Kubeconfig())}
	t.Cleanup(l.slot.Clear)
	if err := (script.Labs{}).Free(t.Context(), l.slot, must(must(course.Load(tree))(t).Chapter(chapter))(t)); err != nil {
		t.Fatal(err)
	}
	if err := post.Serve(l.slot); err != nil {
		t.Fatal(err)
	}
	return l
}

func (l freeLab) play(round int) error {
	if len(traffic[l.chapter]) == 0 {
		return fmt.Errorf("there is no traffic for the chapter %s", l.chapter)
	}
	for _, line := range traffic[l.chapter] {
		args := strings.Fields(strings.ReplaceAll(line, "#", fmt.Sprint(round)))
		if _, err := l.Do(l.t.Context(), control.Command{Args: args}); err != nil {
			return fmt.Errorf("%s, round %d: %s: %w", l.chapter, round, line, err)
		}
	}
	_, err := l.State(l.t.Context(), 0)
	return err
}

// Every lab uses the same names, so two that shared anything would collide. TestMain
// then shows that closing them ends all of their goroutines.
func TestFreeLabsSideBySide(t *testing.T) {
	t.Parallel()
	var labs []freeLab
	for _, chapter := range append(must(course.Load(tree))(t).ChapterIDs(), "xds", "crd") {
		labs = append(labs, startFreeLab(t, chapter))
	}
	var group errgroup.Group
	for _, l := range labs {
		group.Go(func() error { return l.play(1) })
	}
	if err := group.Wait(); err != nil {
		t.Error(err)
	}
}
