package apigate_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab"
)

// wantFates fails unless the user's last write has exactly these fields.
func (g gated) wantFates(want map[string]string) {
	g.t.Helper()
	got := map[string]string{}
	for path, field := range g.state().API.Last.Fields {
		got[path] = field.Fate
	}
	if !maps.Equal(got, want) {
		g.t.Errorf("the fates are %v, not %v", got, want)
	}
}

func TestEachFieldHasItsFate(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1, mesage: hi}, status: {observedGeneration: 9}")
	g.wantFates(map[string]string{"spec.replicas": "stored", "spec.message": "defaulted", "spec.mesage": "pruned", "status.observedGeneration": "ignored"})

	_, err := g.user.Replace(t.Context(), g.instance("demo", "spec: {replicas: 3}, status: {ports: [80]}"), objects.WriteOptions{Status: true})
	succeed(t, err)
	g.wantFates(map[string]string{"spec.replicas": "ignored", "status.ports.0": "stored"})

	_, err = g.user.Replace(t.Context(), g.instance("demo", "status: {observedGeneration: 1}"), objects.WriteOptions{Status: true})
	succeed(t, err)
	g.wantFates(map[string]string{"status.ports.0": "erased", "status.observedGeneration": "stored"})

	succeed(t, g.patch(apigate.User, "demo", types.JSONPatchType, `[{"op": "replace", "path": "/spec/message", "value": "hi"}]`))
	g.wantFates(map[string]string{"spec.message": "patched"})

	succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, `{"spec": {"message": null}}`))
	g.wantFates(map[string]string{"spec.message": "defaulted"})

	succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, `{"spec": {"replicas": 1}}`))
	g.wantFates(map[string]string{})
	if api := g.state().API; !api.Last.NoOp || api.NoOps[apigate.User] != 1 {
		t.Errorf("the one write that changed nothing is recorded as %+v, among %v", api.Last, api.NoOps)
	}

	if err := g.patch(apigate.User, "demo", types.MergePatchType, `{"spec": {"message": "`+strings.Repeat("好", 300)+`"}}`); !apierrors.IsInvalid(err) {
		t.Fatal(err)
	}
	g.wantFates(map[string]string{"spec.message": "refused"})
	if field := g.state().API.Last.Fields["spec.message"]; field.Characters != 300 || field.Bytes != 900 || !strings.Contains(field.Reason, "256") {
		t.Errorf("the refused field is %+v", field)
	}
}

func TestWebhookSeesEveryKindOfWrite(t *testing.T) {
	g := startGated(t)
	writes := map[string]func(name string) error{
		"update": func(name string) error {
			_, err := g.user.Replace(t.Context(), g.instance(name, "spec: {replicas: 2}"), objects.WriteOptions{})
			return err
		},
		"merge": func(name string) error { return g.patch(apigate.User, name, types.MergePatchType, twoReplicas) },
		"apply": func(name string) error { return g.patch(apigate.User, name, types.ApplyPatchType, twoReplicas) },
		"json": func(name string) error {
			return g.patch(apigate.User, name, types.JSONPatchType, `[{"op": "replace", "path": "/spec/replicas", "value": 2}]`)
		},
	}
	for name := range writes {
		g.create(name, "spec: {replicas: 1}")
	}
	g.SetWebhook([]state.WebhookRule{{Resource: "gatewayinstances", Field: "spec.message", Set: `"admitted"`}})
	writes["create"] = func(name string) error { g.create(name, "spec: {replicas: 2}"); return nil }

	for name, write := range writes {
		succeed(t, write(name))
		s := g.state()
		if got := s.Instances[name]; got.Message != "admitted" || got.Replicas != 2 || s.API.Last.Fields["spec.message"].Fate != state.FateAdmission {
			t.Errorf("%s stored %+v, and is recorded as %+v", name, got, s.API.Last)
		}
	}
}

func TestWebhookRunsBeforeValidationAndOnlyWhenAsked(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	g.SetWebhook([]state.WebhookRule{
		{Resource: "gatewayinstances", Field: "spec.replicas", When: "30", Set: "3"},
		{Resource: "gatewayinstances", Field: "spec.absent.0.name", Set: `"x"`},
		{Resource: "deployments", Field: "spec.replicas", Set: "0"},
	})
	for sent, want := range map[int]int64{30: 3, 2: 2} {
		succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, fmt.Sprintf(`{"spec": {"replicas": %d}}`, sent)))
		if got := g.state().Instances["demo"].Replicas; got != want {
			t.Errorf("%d was stored as %d, not %d", sent, got, want)
		}
	}
}

func TestWebhookInsertsAnItemOnce(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	g.SetWebhook([]state.WebhookRule{
		{Resource: "gatewayinstances", Field: "metadata.finalizers.0", Set: `"x.test/first"`},
		{Resource: "gatewayinstances", Field: "metadata.finalizers.2", Set: `"x.test/last"`},
		{Resource: "gatewayinstances", Field: "metadata.finalizers.9", Set: `"x.test/beyond"`},
	})
	for _, patch := range []string{`{"metadata": {"finalizers": ["x.test/mine"]}}`, `{"spec": {"replicas": 2}}`} {
		succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, patch))
		if got := strings.Join(g.state().Objects["gatewayinstance/demo"].Finalizers, " "); got != "x.test/first x.test/mine x.test/last" {
			t.Errorf("after %s the finalizers are %s", patch, got)
		}
	}
}

func TestChangedCRDIsInEffectWhenItsWriteReturns(t *testing.T) {
	g := startGated(t)
	g.install(strings.Replace(string(lab.CRD), "default: gateway ready", "", 1))
	g.create("old", "spec: {replicas: 1}")
	for i := range 15 {
		want := fmt.Sprint("release-", i)
		g.install(strings.Replace(string(lab.CRD), "default: gateway ready", "default: "+want, 1))
		if s := g.state(); s.Instances["old"].Message != want || s.Counts["customresourcedefinition"] != 1 {
			t.Fatalf("under %s the old object reads %q, and there are %v", want, s.Instances["old"].Message, s.Counts)
		}
		g.create(want, "spec: {replicas: 1}")
		if got := g.state().Instances[want].Message; got != want {
			t.Fatalf("under %s a new object got %q", want, got)
		}
	}
}
