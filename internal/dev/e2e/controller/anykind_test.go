package controller_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
)

// crd defines a kind whose plural is not its name and an s. more is further fields of its spec.
func crd(group, more string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: pantries.%[1]s},
  spec: {group: %[1]s, scope: Namespaced, names: {kind: Pantry, plural: pantries, shortNames: [pt]}, %[2]s
    versions: [
      {name: v1, served: true, storage: false, subresources: {status: {}}, schema: &any {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}},
      {name: v2, served: true, storage: true, subresources: {status: {}}, schema: *any}]}}`, group, more)
}

// stranger is a program that knows the lab only by its kubeconfig.
type stranger struct {
	lab
	config   *rest.Config
	pantries dynamic.ResourceInterface
}

// newStranger returns a lab that has pantry/a, whose status is up to date.
func newStranger(t *testing.T) stranger {
	s := stranger{lab: newLab(t)}
	var err error
	if s.config, err = clientcmd.BuildConfigFromFlags("", s.kubeconfig); err != nil {
		t.Fatal(err)
	}
	s.config.QPS = -1
	s.pantries = dynamic.NewForConfigOrDie(s.config).Resource(schema.GroupVersionResource{Group: "a.test", Version: "v1", Resource: "pantries"}).Namespace("default")
	s.apply(crd("a.test", ""))
	s.run("object create pantry/a spec.jars=1", "object patch pantry/a status.observedGeneration=1 --status")
	return s
}

// patch sends merge patches, in which each N stands for the patch's number. The server may refuse them.
func (s stranger) patch(times int, patch string, subresources ...string) {
	for i := range times {
		_, _ = s.pantries.Patch(s.t.Context(), "a", types.MergePatchType, []byte(strings.ReplaceAll(patch, "N", fmt.Sprint(i))), metav1.PatchOptions{}, subresources...)
	}
}

func (s stranger) read() *unstructured.Unstructured {
	object, err := s.pantries.Get(s.t.Context(), "a", metav1.GetOptions{})
	if err != nil {
		s.t.Fatal(err)
	}
	return object
}

func (s stranger) await(ready func(*state.State) bool) {
	if err := s.Store.Await(s.t.Context(), func() bool { return ready(s.Store.Whole()) }); err != nil {
		s.t.Fatal(err)
	}
}

var printedCommand = regexp.MustCompile(`(?m)(?:^|: )((?:object|api) .*)$`)

func TestWhyOfAnyKind(t *testing.T) {
	condition := func(fields string) func(stranger) {
		return func(s stranger) { s.run("object patch pt/a 'status.conditions=[{" + fields + "}]' --status") }
	}
	for _, test := range []struct {
		name, subject, id, says string
		arrange                 func(stranger)
		// mended is whether the printed repair is a command, after which the cause must be gone.
		mended bool
	}{
		{name: "in sync", subject: "Pantries.v1.a.test/default/a", id: why.InSync, says: "metadata.generation is 1"},
		{name: "no status", subject: "pt/b", id: why.NotJudged, arrange: func(s stranger) { s.run("object create pt/b spec.jars=1") }},
		{name: "a kind that is not watched yet", subject: "ns/default", id: why.NotJudged, says: "no status", arrange: func(s stranger) { s.run("why ns/default") }},
		{name: "a Pod by its key", subject: "default/two", id: why.NotJudged, says: "pod/two", arrange: func(s stranger) { s.run("pod create two") }},
		{name: "behind", subject: "pantries/a", id: "status-behind", says: "cplab run", arrange: func(s stranger) { s.run("object patch pt/a spec.jars=2") }},
		{name: "ahead", subject: "pt/a", id: "status-ahead", arrange: func(s stranger) { s.run("object patch pt/a status.observedGeneration=7 --status") }},
		{name: "not ready", subject: "pt/a", id: "condition", says: "no shelf", arrange: condition(`type: Ready, status: "False", message: no shelf`)},
		{name: "degraded", subject: "pt/a", id: "condition", says: "Degraded is True", arrange: condition(`type: Degraded, status: "True"`)},
		{name: "not degraded", subject: "pt/a", id: why.InSync, arrange: condition(`type: Degraded, status: "False"`)},
		{name: "unknown", subject: "pt/a", id: why.NotJudged, arrange: condition(`type: Ready, status: Unknown`)},
		{name: "beyond the sample", subject: "pt/z", id: "status-behind", arrange: func(s stranger) {
			var many strings.Builder
			for i := range state.SampleSize {
				fmt.Fprintf(&many, "---\n{apiVersion: a.test/v1, kind: Pantry, metadata: {name: m%d}}\n", i)
			}
			s.apply(many.String())
			s.run("object create pt/z spec.jars=1", "object patch pt/z status.observedGeneration=1 --status", "object patch pt/z spec.jars=2")
		}},
		{name: "two kinds of one name", subject: "pantries.b.test/a", id: "stuck-on-finalizer", says: "pantry.b.test/a", mended: true, arrange: func(s stranger) {
			s.apply(crd("b.test", ""))
			s.run("object create pt.b.test/a 'metadata.finalizers=[b.test/sweep]'", "object delete pt.b.test/a")
			s.finds("pt.a.test/a", why.InSync)
		}},
		{name: "a loop", subject: "pt/a", id: "write-loop", says: "status.seen", arrange: func(s stranger) { s.patch(10, `{"status": {"seen": N}}`, "status") }},
		{name: "a few writes", subject: "pt/a", id: why.InSync, arrange: func(s stranger) { s.patch(9, `{"status": {"seen": N}}`, "status") }},
		{name: "status through the wrong path", subject: "pt/a", id: "idle-writes", arrange: func(s stranger) { s.patch(5, `{"status": {"seen": N}}`) }},
		{name: "errors", subject: "pt/a", id: "repeated-errors", says: "metadata.labels", arrange: func(s stranger) { s.patch(3, `{"metadata": {"labels": {"a b": ""}}}`) }},
		{name: "injected errors", subject: "pt/a", id: "status-behind repeated-errors", says: "run: api release", arrange: func(s stranger) {
			s.run("api fail pantries/status --actor kubectl --times 0", "object patch pt/a spec.jars=2")
			s.patch(3, `{}`, "status")
		}},
		{name: "errors that ended", subject: "pt/a", id: why.InSync, arrange: func(s stranger) {
			s.patch(3, `{"metadata": {"labels": {"a b": ""}}}`)
			s.patch(1, `{"metadata": {"labels": {"a": ""}}}`)
		}},
		{name: "held", subject: "pt/a", id: "held", mended: true, arrange: func(s stranger) {
			s.run("api hold pantries --actor kubectl")
			go s.patch(1, `{}`)
			s.await(func(now *state.State) bool { return len(now.API.Held) > 0 })
		}},
		{name: "a conflict", subject: "pt/a", id: "stale-read", says: "conflict", arrange: func(s stranger) {
			old := s.read()
			s.run("object patch pt/a metadata.labels.by=hand")
			_, _ = s.pantries.Update(s.t.Context(), old, metav1.UpdateOptions{})
		}},
		{name: "a lost update", subject: "pt/a", id: "stale-read", says: "overwrote metadata.labels.by", arrange: func(s stranger) {
			s.read()
			s.run("object patch pt/a metadata.labels.by=hand")
			s.patch(1, `{"metadata": {"labels": {"by": "program"}}}`)
			s.read()
		}},
		{name: "an informed correction", subject: "pt/a", id: why.InSync, arrange: func(s stranger) {
			s.run("object patch pt/a metadata.labels.by=hand")
			s.read()
			s.patch(1, `{"metadata": {"labels": {"by": "program"}}}`)
		}},
		{name: "a built-in kind that is lacking", subject: "nodes", id: "kind-lacking", says: "--cluster local", arrange: func(s stranger) {
			_, _ = dynamic.NewForConfigOrDie(s.config).Resource(schema.GroupVersionResource{Version: "v1", Resource: "nodes"}).List(s.t.Context(), metav1.ListOptions{})
		}},
		{name: "a group that is lacking", subject: "b.test/v1", id: "kind-lacking", says: "CRD", arrange: func(s stranger) {
			_, _ = discovery.NewDiscoveryClientForConfigOrDie(s.config).ServerResourcesForGroupVersion("b.test/v1")
		}},
		{name: "a sound CRD", subject: "crd/pantries.a.test", id: why.InSync, says: "listed in v1"},
		{name: "a terminating CRD", subject: "crd/pantries.a.test", id: "instances-remain", says: "object patch pantry/a", mended: true, arrange: func(s stranger) {
			s.run("object patch pt/a 'metadata.finalizers=[a.test/sweep]'", "object delete crd/pantries.a.test")
		}},
		{name: "a CRD whose names are taken", subject: "crd/larders.a.test", id: "condition", says: "already in use", arrange: func(s stranger) {
			if s.try(strings.ReplaceAll(crd("a.test", ""), "pantries", "larders")) == nil {
				s.t.Error("it was applied with no complaint")
			}
		}},
		{name: "a CRD that cannot convert", subject: "crd/pantries.a.test", id: "unreadable", says: "conversion webhook", mended: true, arrange: func(s stranger) {
			// The lab's own gate is a server that the API server does not trust.
			s.apply(crd("a.test", fmt.Sprintf("conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: %q}}},", s.config.Host)))
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newStranger(t)
			if test.arrange != nil {
				test.arrange(s)
			}
			s.finds(test.subject, test.id, test.says)
			if !test.mended {
				return
			}
			findings, _ := why.Explain(s.State(), test.subject)
			s.run(printedCommand.FindStringSubmatch(findings[0].Repair)[1])
			findings, _ = why.Explain(s.State())
			if slices.ContainsFunc(findings, func(f why.Finding) bool { return f.ID == test.id }) {
				t.Errorf("the repair left %+v", findings)
			}
		})
	}
}

func TestObjectCommandsSayWhatHappened(t *testing.T) {
	s := newStranger(t)
	contains(t, s.run("object get pantries"), "pantry/a  1")
	contains(t, s.run("object get leases"), "There is no Lease")
	contains(t, s.run("object patch pt/a status.observedGeneration=2"), "ignored status.observedGeneration", "--status", "changed nothing")
	contains(t, s.run("object patch pt/a spec.jars=2 --status"), "ignored spec.jars")
	if output := s.run("object patch pt/a spec.jars=2"); strings.Contains(output, "ignored") || strings.Contains(output, "nothing") {
		t.Errorf("a write that was stored says %q", output)
	}
	s.run("object patch pt/a 'metadata.finalizers=[a.test/sweep]'", "object delete pt/a")
	if output := s.run("object patch pt/a metadata.finalizers=null"); strings.Contains(output, "nothing") {
		t.Errorf("the write that deleted it says %q", output)
	}
}
