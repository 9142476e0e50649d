package apigate_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

const twoReplicas = `{"apiVersion": "lab.cplab.dev/v1alpha1", "kind": "GatewayInstance", "spec": {"replicas": 2}}`

func TestHeldRequestReachesTheServerOnlyWhenReleased(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	g.AddRule(state.Rule{Actor: apigate.Controller, Verb: "write", Resource: "gatewayinstances", Times: 1})

	done := make(chan error)
	go func() { done <- g.patch(apigate.Controller, "demo", types.MergePatchType, twoReplicas) }()
	g.await(func(s *state.State) bool { return len(s.API.Held) == 1 })
	succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, `{"spec": {"message": "overtakes"}}`))
	if got := g.state().Instances["demo"]; got.Replicas != 1 || got.Message != "overtakes" {
		t.Fatalf("while the write is held, the instance is %+v", got)
	}

	if requests, _ := g.Release(); requests != 1 {
		t.Errorf("released %d requests", requests)
	}
	succeed(t, <-done)
	if got := g.state().Instances["demo"].Replicas; got != 2 {
		t.Errorf("after the release, replicas is %d", got)
	}
}

func TestHeldRequestGoesWithItsClient(t *testing.T) {
	g := startGated(t)
	g.AddRule(state.Rule{Actor: apigate.Kubectl})
	ctx, leave := context.WithCancel(t.Context())
	done, object := make(chan error), g.instance("demo", "spec: {replicas: 1}")
	go func() {
		_, err := g.instances(apigate.Kubectl).Create(ctx, object, metav1.CreateOptions{})
		done <- err
	}()
	g.await(func(s *state.State) bool { return len(s.API.Held) == 1 })
	leave()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	succeed(t, g.store.Await(t.Context(), func() bool { return !g.Holds(apigate.Kubectl) && g.InFlight() == 0 }))
	if _, err := g.instances(apigate.User).Get(t.Context(), "demo", metav1.GetOptions{}); !apierrors.IsNotFound(err) {
		t.Errorf("the abandoned create reached the server: %v", err)
	}
}

func TestRulesMatchActorVerbAndPath(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	for name, test := range map[string]struct {
		rule         state.Rule
		patchType    types.PatchType
		subresources []string
		matches      bool
	}{
		"write takes a merge patch": {state.Rule{Verb: "write"}, types.MergePatchType, nil, true},
		"write takes an apply":      {state.Rule{Verb: "write"}, types.ApplyPatchType, nil, true},
		"patch takes an apply":      {state.Rule{Verb: "patch"}, types.ApplyPatchType, nil, true},
		"update leaves a patch":     {state.Rule{Verb: "update"}, types.MergePatchType, nil, false},
		"another actor":             {state.Rule{Actor: apigate.Kubectl}, types.MergePatchType, nil, false},
		"another resource":          {state.Rule{Resource: "deployments"}, types.MergePatchType, nil, false},
		"the object leaves status":  {state.Rule{Resource: "gatewayinstances"}, types.MergePatchType, []string{"status"}, false},
		"status takes status":       {state.Rule{Resource: "gatewayinstances/status"}, types.MergePatchType, []string{"status"}, true},
	} {
		test.rule.Status = http.StatusForbidden
		g.AddRule(test.rule)
		err := g.patch(apigate.Controller, "demo", test.patchType, twoReplicas, test.subresources...)
		if test.matches && !apierrors.IsForbidden(err) || !test.matches && err != nil {
			t.Errorf("%s: got %v", name, err)
		}
		g.Release()
	}
}

func TestFailureIsUsedUpAndStoresNothing(t *testing.T) {
	g := startGated(t)
	g.create("demo", "spec: {replicas: 1}")
	g.AddRule(state.Rule{Verb: "write", Status: http.StatusConflict, Times: 2})
	for range 2 {
		if err := g.patch(apigate.User, "demo", types.MergePatchType, twoReplicas); !apierrors.IsConflict(err) {
			t.Fatalf("got %v", err)
		}
	}
	if s := g.state(); s.Instances["demo"].Replicas != 1 || !strings.Contains(s.API.Last.Refusal, "injected") || !s.Events[len(s.Events)-1].Injected {
		t.Errorf("after two failures: %+v, %+v", s.Instances["demo"], s.API.Last)
	}
	succeed(t, g.patch(apigate.User, "demo", types.MergePatchType, twoReplicas))
}

func TestBadRequestsStopAtTheGate(t *testing.T) {
	g := startGated(t)
	for _, token := range []string{"", "from-an-earlier-lab"} {
		config := g.Config(apigate.User)
		config.BearerToken = token
		_, err := dynamic.NewForConfigOrDie(config).Resource(api.Resource).List(t.Context(), metav1.ListOptions{})
		if !apierrors.IsUnauthorized(err) || !strings.Contains(err.Error(), "cplab env") {
			t.Errorf("with the token %q: %v", token, err)
		}
	}

	oversized := g.instance("huge", "spec: {replicas: 1}")
	oversized.SetAnnotations(map[string]string{"padding": strings.Repeat("x", 3<<20)})
	if _, err := g.instances(apigate.Kubectl).Create(t.Context(), oversized, metav1.CreateOptions{}); !apierrors.IsRequestEntityTooLargeError(err) {
		t.Errorf("with an oversized body: %v", err)
	}
	if writes := g.state().API.Writes[apigate.Kubectl]; writes != 0 {
		t.Errorf("%d writes were passed on", writes)
	}
}
