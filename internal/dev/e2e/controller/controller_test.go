package controller_test

import (
	"context"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
	"github.com/cplab/cplab/lab/kube"
	"github.com/cplab/cplab/lab/registry"
)

func TestAppliesTheSpec(t *testing.T) {
	l := newLab(t)
	l.run("controller start")
	l.apply(demo)
	got := l.demo()
	equal(t, "the server's default message", got.Applied.Message, "gateway ready")
	equal(t, "image", got.Applied.Image, controller.DefaultImage)
	equal(t, "owned by UID", got.Applied.Owned, true)
	equal(t, "registry", l.State().Registry.Entries, map[string]state.Registration{"gateway-" + got.UID: {Instance: "default/demo", UID: got.UID}})

	for i, replicas := range []string{"3", "0", "2"} {
		l.run("object patch gi/demo spec.replicas=" + replicas)
		got, generation := l.demo(), int64(2+i)
		equal(t, "replicas", got.Applied.Replicas, got.Replicas)
		equal(t, "observedGeneration", got.ObservedGeneration, generation)
		equal(t, "the condition's generation", got.Conditions[api.ConditionApplied].ObservedGeneration, generation)
		equal(t, "the condition", got.Conditions[api.ConditionApplied].Status, "True")
	}
	equal(t, "who wrote what", l.State().Objects["gatewayinstance/demo"].Writers[0], state.Writer{
		Manager: "controller", Operation: "Update", Fields: []string{"metadata.finalizers"},
		Paths: []string{`metadata.finalizers[="lab.cplab.dev/cleanup"]`},
	})

	l.run(`object patch gi/demo 'spec.message="a: \"b\" #\n$(KUBERNETES_SERVICE_HOST) $$ 网关 \u0085\x7f\ufffe"'`)
	equal(t, "message", l.demo().Applied.Message, "a: \"b\" #\n$(KUBERNETES_SERVICE_HOST) $$ 网关 \u0085\x7f\ufffe")
}

func TestRestartKeepsImageAndRegistrationAndWritesNothing(t *testing.T) {
	l := newLab(t)
	if _, err := l.Do(t.Context(), []string{"controller", "start", "--image", "two words"}, engine.Files{}); fault.KindOf(err) != fault.Usage {
		t.Errorf("an image with a space gives %v", err)
	}
	l.run("controller start --image mirror.example/envoy:1")
	l.apply(demo)
	l.run("object patch deploy/demo spec.minReadySeconds=5")
	before := l.State()

	l.run("code restart")
	after := l.State()
	if after.Queue.Rounds == 0 {
		t.Fatal("the restart caused no round")
	}
	equal(t, "writes", after.API.Writes["controller"], before.API.Writes["controller"])
	equal(t, "registrations made", l.count(func(e state.Event) bool { return e.Kind == "registered" }), 1)
	equal(t, "registry", after.Registry, before.Registry)
	equal(t, "image", l.demo().Applied.Image, "mirror.example/envoy:1")
}

func TestRepairsItsOwnFieldsOnly(t *testing.T) {
	l := newLab(t)
	l.run("controller start")
	l.apply(demo)
	l.run("object patch deploy/demo spec.replicas=3 spec.minReadySeconds=5")
	equal(t, "replicas", l.demo().Applied.Replicas, 1)
	spec := l.State().Objects["deployment/demo"].Body.GetFields()["spec"].GetStructValue()
	equal(t, "minReadySeconds", spec.GetFields()["minReadySeconds"].GetNumberValue(), 5)

	l.run("object delete deploy/demo")
	equal(t, "the generation applied after a deletion", l.demo().Applied.Generation, 1)
}

func TestConfirmsNothingIfTheSpecMovesDuringTheRound(t *testing.T) {
	for name, hold := range map[string]string{
		"while the child is written": "api hold deployments",
		"after the child is written": "api hold gatewayinstances --verb get",
		"while status is written":    "api hold gatewayinstances/status",
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.run("controller start")
			l.apply(demo)
			l.never("status was ahead", func(s *state.State) bool { return s.Instances["demo"].Claimed > s.Instances["demo"].Applied.Generation })
			l.run("controller pause", "object patch gi/demo spec.message=hello", hold, "controller step")
			equal(t, "held requests", len(l.State().API.Held), 1)

			l.run("object patch gi/demo spec.message=bye", "api release")
			equal(t, "applied", l.demo().Applied.Generation, 2)
			equal(t, "claimed", l.demo().Claimed, 1)

			l.run("controller resume")
			equal(t, "observedGeneration after the next round", l.demo().ObservedGeneration, 3)
		})
	}
}

func TestConfirmsNothingForASuccessorAtTheSameGeneration(t *testing.T) {
	l := newLab(t)
	l.run("controller start --paused", "api hold deployments")
	l.apply(demo)
	l.run("controller step", "object patch gi/demo metadata.finalizers=null", "object delete gi/demo")
	l.apply(strings.Replace(demo, "replicas: 1", "replicas: 2", 1))
	l.run("api release")
	equal(t, "generation", l.demo().Generation, 1)
	equal(t, "the old round's Deployment", l.demo().Applied.Replicas, 1)
	equal(t, "claimed", l.demo().Claimed, 0)

	l.run("controller resume")
	equal(t, "the leftover is replaced", l.demo().Applied.Owned && l.demo().Applied.Replicas == 2, true)
	equal(t, "claimed", l.demo().Claimed, 1)
}

func TestLeavesSomeoneElsesDeployment(t *testing.T) {
	l := newLab(t)
	l.apply(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: demo}, spec: {selector: {matchLabels: {a: b}},
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: app, image: theirs}]}}}}`)
	theirs := l.State().Objects["deployment/demo"].ResourceVersion
	l.apply(demo)
	l.run("controller start")
	equal(t, "resourceVersion", l.State().Objects["deployment/demo"].ResourceVersion, theirs)
	equal(t, "claimed", l.demo().Claimed, 0)
	equal(t, "reason", l.demo().Conditions[api.ConditionApplied].Reason, "DeploymentFailed")
	l.finds("gi/demo", "child-foreign condition")
}

func TestRetriesAndReportsAFailureOnce(t *testing.T) {
	l := newLab(t)
	l.run("controller start", "api fail deployments --times 0")
	l.apply(demo)
	if retries := l.State().Queue.Retries; len(retries) != 1 || retries[0].Failures < 2 {
		t.Fatalf("retries: %+v", retries)
	}
	equal(t, "condition", l.demo().Conditions[api.ConditionApplied].Status, "False")
	equal(t, "observedGeneration", l.demo().ObservedGeneration, 0)
	equal(t, "status writes", l.count(func(e state.Event) bool { return e.Type == "gatewayinstances/status" }), 1)

	l.run("api release")
	equal(t, "condition", l.demo().Conditions[api.ConditionApplied].Status, "True")
	equal(t, "retries", len(l.State().Queue.Retries), 0)
}

func TestFinalizerOutlastsTheRegistration(t *testing.T) {
	l := newLab(t)
	l.never("a registration had no finalizer behind it", func(s *state.State) bool {
		return len(s.Registry.Entries) > 0 && !strings.Contains(strings.Join(s.Objects["gatewayinstance/demo"].Finalizers, " "), controller.Finalizer)
	})
	l.apply(strings.Replace(demo, "name: demo", "name: demo, finalizers: [example.com/theirs]", 1))
	l.run("controller start", "registry fail", "object delete gi/demo", "code restart")
	equal(t, "registrations while the registry fails", len(l.State().Registry.Entries), 1)

	l.run("registry release")
	equal(t, "registrations", len(l.State().Registry.Entries), 0)
	equal(t, "finalizers", l.State().Objects["gatewayinstance/demo"].Finalizers, []string{"example.com/theirs"})
}

func TestALateRemovalSparesTheSuccessor(t *testing.T) {
	l := newLab(t)
	l.run("controller start", "registry hold")
	l.apply(demo)
	l.run("object delete gi/demo")
	l.apply(demo)
	equal(t, "registrations before the removal", len(l.State().Registry.Entries), 2)

	l.run("registry release")
	uid := l.demo().UID
	equal(t, "registry", l.State().Registry.Entries, map[string]state.Registration{"gateway-" + uid: {Instance: "default/demo", UID: uid}})
}

func TestRunsWithoutTheHost(t *testing.T) {
	l := newLab(t)
	config, err := clientcmd.BuildConfigFromFlags("", l.kubeconfig)
	if err != nil {
		t.Fatal(err)
	}
	config.QPS = -1
	client, err := kube.New(config)
	if err != nil {
		t.Fatal(err)
	}
	c := &controller.Controller{Client: client, Registry: registry.NewClient(strings.TrimSpace(l.run("registry url"))), Image: "envoy:test"}
	ctx, stop := context.WithTimeout(t.Context(), 4*engine.Patience)
	defer stop()
	returned := make(chan error, 1)
	go func() { returned <- c.Run(ctx, 2) }()

	// The barrier knows nothing of a controller that the lab did not start.
	await := func(what string, done func(*state.State) bool) {
		t.Helper()
		for current, changed := l.Store.Current(); !done(current); current, changed = l.Store.Current() {
			select {
			case <-changed:
			case <-ctx.Done():
				t.Fatalf("gave up waiting until %s", what)
			}
		}
	}
	l.run("api fail deployments --actor kubectl --times 4")
	l.apply(demo)
	await("it is applied, after retries", func(s *state.State) bool { return s.Instances["demo"].ObservedGeneration == 1 })
	equal(t, "image", l.demo().Applied.Image, "envoy:test")
	l.run("object delete deploy/demo")
	await("the Deployment is back", func(s *state.State) bool { return s.Instances["demo"].Applied.Exists })
	l.run("object delete gi/demo")
	await("it is cleaned up", func(s *state.State) bool { return len(s.Instances)+len(s.Registry.Entries) == 0 })

	stop()
	if err := <-returned; err != nil {
		t.Error(err)
	}
}
