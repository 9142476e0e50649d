package course_test

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/cluster/kind"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
)

// The kind clusters here could lend nothing, so the lab starts only if it does not ask them.
func TestConversionUnderKindUsesTheEmbeddedCluster(t *testing.T) {
	lab := must(session.Start(t.Context(), session.Options{Parts: []string{state.PartConversion}, Kind: &kind.Clusters{}}))(t)
	defer lab.Close()
	crd := engine.File{Path: "add-v1.yaml", Data: must(fs.ReadFile(tree, "chapters/crd/versions/add-v1.yaml"))(t)}
	do := func(line string) (string, error) {
		return lab.Do(t.Context(), strings.Fields(line), engine.Files{Lesson: map[string]engine.File{crd.Path: crd}})
	}
	for _, line := range []string{"object apply add-v1.yaml", "conversion connect", "object create gi/demo spec.replicas=1 --version v1", "code restart"} {
		must(do(line))(t)
	}
	if versions := lab.State().Versions; !versions.Webhook || len(versions.Objects["demo"].Reads) != 2 {
		t.Errorf("demo should be read in two versions through the webhook, but the state has %+v", versions)
	}
	if _, err := do("object get gi/demo --version v9"); err == nil || !strings.Contains(err.Error(), `unknown version "v9"`) {
		t.Errorf("a version that is not served gave %v", err)
	}
}
