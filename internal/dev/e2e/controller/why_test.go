package controller_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/ui/view"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

// claimEarly is a controller that writes status before the Deployment.
func claimEarly(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.ConfirmApplied(ctx, instance); err != nil {
		return err
	}
	return c.ApplyDeployment(ctx, instance)
}

// writeForEver is a controller whose every write causes another.
func writeForEver(ctx context.Context, c *controller.Controller, instance *api.GatewayInstance) error {
	if err := c.Reconcile(ctx, instance); err != nil {
		return err
	}
	deployments := c.Deployments(instance.Namespace)
	deployment, err := deployments.Get(ctx, instance.Name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&deployment.ObjectMeta, "seen", deployment.ResourceVersion)
	_, err = deployments.Update(ctx, deployment, metav1.UpdateOptions{})
	return err
}

// finds checks that why gives exactly the causes in ids, in words that include parts.
func (l lab) finds(subject, ids string, parts ...string) {
	l.t.Helper()
	findings, err := why.Explain(l.State(), subject)
	if err != nil || !slices.EqualFunc(findings, strings.Fields(ids), func(f why.Finding, id string) bool { return f.ID == id }) {
		l.t.Fatalf("why %s: got %+v and the error %v, want %s", subject, findings, err, ids)
	}
	contains(l.t, why.Format(findings), parts...)
}

func (l lab) shows(spec string, parts ...string) {
	l.t.Helper()
	contains(l.t, strings.Join(view.Draw(spec, l.State(), 78), "\n"), parts...)
}

func TestWhyBehind(t *testing.T) {
	l := newLab(t)
	l.apply(demo)
	l.finds("gi/demo", "status-behind", "controller start")
	l.run("controller start")
	l.finds("gi/demo", why.InSync)
	l.finds("deployment/demo", why.InSync)
	l.shows("writers", "/status", "status.observedGeneration", "metadata.finalizers", "spec.template")

	l.run("controller pause", "object patch gi/demo spec.replicas=2")
	l.finds("gi/demo", "status-behind", "controller resume")
	l.run("api hold deployments", "controller resume")
	l.finds("gi/demo", "status-behind held", "api release")
}

func TestWhyAhead(t *testing.T) {
	l := newLabWith(t, "claims-early")
	l.apply(demo)
	l.run("controller start", "api hold deployments", "object patch gi/demo spec.replicas=2")
	l.finds("gi/demo", "status-ahead held", "status claims 2, and the Deployment matches 1")
	l.shows("objects", "FALSE CLAIM")
}

func TestWhyTheChildIsWrong(t *testing.T) {
	l := newLab(t)
	l.apply(demo)
	l.run("controller start", "controller pause", "object patch deploy/demo spec.replicas=3")
	l.finds("gi/demo", "child-differs", "controller resume")
	l.shows("objects", "DIFFERS")

	l.run(`object patch deploy/demo 'spec.template.spec.containers=[{name: envoy, image: envoy, args: [--config-yaml, "a: b: c"]}]'`)
	l.finds("gi/demo", "bad-configuration", "mapping values")
	l.shows("applied", "DOES NOT PARSE", "NOT AS ASKED")

	l.run("object delete deploy/demo")
	l.finds("gi/demo", "child-missing")
	l.shows("rounds", "MISSING")
}

func TestWhyStuckOnAFinalizer(t *testing.T) {
	l := newLab(t)
	l.apply(strings.Replace(demo, "name: demo", "name: demo, finalizers: [example.com/theirs]", 1))
	l.run("controller start", "registry fail", "object delete gi/demo")
	l.finds("gi/demo", "stuck-on-finalizer", controller.Finalizer, "registry release")
	l.shows("owners", "BEING DELETED", "└─ deployment/demo", "failed, 503")

	l.run("registry release")
	const repair = "object patch gatewayinstance/demo metadata.finalizers=null"
	l.finds("gi/demo", "stuck-on-finalizer", "example.com/theirs", repair)
	l.run(repair)
	equal(t, "instances after the repair", len(l.State().Instances), 0)
}

func TestWhyAnOwnerCannotBeResolved(t *testing.T) {
	l := newLab(t)
	l.apply(demo)
	uid := l.demo().UID
	l.apply(`{apiVersion: v1, kind: Namespace, metadata: {name: other}}`)
	l.apply(secretOwnedBy("default", "GatewayInstance", uid))
	l.apply(secretOwnedBy("other", "GatewayInstance", uid))
	l.finds("secret/key", why.NotJudged)
	l.finds("secret/other/key", "owner-elsewhere", "gatewayinstance/demo")

	l.run("object delete gi/demo")
	l.finds("secret/key", "owner-gone", uid)
	l.shows("owners", "GONE")
	l.apply(demo)
	l.finds("secret/key", "owner-replaced")
	l.shows("owners", "ANOTHER HAS ITS NAME")

	// Of a kind that the lab does not watch, it can say nothing.
	l.apply(secretOwnedBy("default", "ReplicaSet", uid))
	l.finds("secret/key", why.NotJudged)
}

func TestWhyAWriteLoop(t *testing.T) {
	l := newLabWith(t, "restless")
	l.apply(demo)
	l.run("controller start")
	l.finds("deployment/demo", "write-loop", "metadata.annotations.seen")
	l.finds("gi/demo", "write-loop", "deployment/demo")
}

func TestWhyManyEditsAreNoLoop(t *testing.T) {
	l := newLab(t)
	l.apply(demo)
	l.run("controller start")
	for range 8 {
		l.run("object patch gi/demo spec.replicas=2", "object patch gi/demo spec.replicas=0")
	}
	l.finds("gi/demo", why.InSync)
}
