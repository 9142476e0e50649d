package kind_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/cluster/kind"
)

// brokenEngine has every cluster, stopped, and made from the image old. None of them works.
const brokenEngine = `#!/bin/sh
case "$*" in
"rm "*) echo "$*" >>"$HOME/removed" ;;
"ps "*cluster=*) for word; do case $word in label=*) echo "${word##*=}-control-plane" ;; esac; done ;;
"ps -a "*) printf '%s\n' cplab-free cplab-index cplab-crd ;;
"start "*) : >"$HOME/started" ;;
*cplab-node-image) test -e "$HOME/started" && printf old ;;
"ps --quiet" | "image inspect "*) ;;
*) exit 1 ;;
esac
`

// useBrokenEngine returns a function that lists the containers that were removed.
func useBrokenEngine(t *testing.T) (removed func() string) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "PATH"} {
		t.Setenv(name, home)
	}
	if err := os.WriteFile(filepath.Join(home, "docker"), []byte(brokenEngine), 0o700); err != nil {
		t.Fatal(err)
	}
	return func() string {
		log, _ := os.ReadFile(filepath.Join(home, "removed"))
		return string(log)
	}
}

func TestOnlyAClusterWithoutWorkIsReplacedUnasked(t *testing.T) {
	for _, c := range []struct {
		name, chapter string
		clusters      *kind.Clusters
		worked        bool
		says, removes string
	}{
		{name: "bare up, broken", clusters: &kind.Clusters{}, says: "cplab up --fresh"},
		{name: "bare up, another image", clusters: &kind.Clusters{Image: "new"}, says: "--node-image old"},
		{name: "bare up, asked", clusters: &kind.Clusters{Fresh: true}, removes: "cplab-free-control-plane"},
		{name: "a chapter with work", chapter: "index", clusters: &kind.Clusters{}, worked: true, says: "cplab down cplab-index"},
		{name: "a chapter with work, asked", chapter: "index", clusters: &kind.Clusters{Fresh: true}, worked: true, removes: "cplab-index-control-plane"},
		{name: "a chapter without", chapter: "index", clusters: &kind.Clusters{}, removes: "cplab-index-control-plane"},
		{name: "a chapter named free", chapter: "free", clusters: &kind.Clusters{}, removes: "cplab-free-lessons-control-plane"},
		{name: "a test's own", chapter: "index", clusters: &kind.Clusters{Prefix: "mine"}, removes: "mine-index-control-plane"},
	} {
		t.Run(c.name, func(t *testing.T) {
			removed := useBrokenEngine(t)
			if err := c.clusters.SetHoldsWork(c.chapter, c.worked); err != nil {
				t.Fatal(err)
			}
			_, err := c.clusters.Borrow(t.Context(), c.chapter)
			if fault.KindOf(err) != fault.Environment || !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want the environment's fault, with %q", err, c.says)
			}
			if got := removed(); (got == "") != (c.removes == "") || !strings.Contains(got, c.removes) {
				t.Errorf("removed %q, want %q", got, c.removes)
			}
		})
	}
}

func TestAClusterWithWorkIsNotSpare(t *testing.T) {
	useBrokenEngine(t)
	clusters := &kind.Clusters{}
	if err := clusters.SetHoldsWork("index", true); err != nil {
		t.Fatal(err)
	}
	if spare, err := clusters.Spare(t.Context(), []string{"", "index", "crd", "xds"}); err != nil || !slices.Equal(spare, []string{"crd"}) {
		t.Errorf("got %q, %v; want only crd", spare, err)
	}
}
