package controllers

import (
	"iter"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/yaml"
)

func TestDeploymentRests(t *testing.T) {
	for _, test := range []struct {
		name                                     string
		desired, pods, updated, available, short int32
		rests                                    bool
	}{
		{"complete", 3, 3, 3, 3, 0, true},
		{"all its Pods pending", 3, 3, 3, 0, 0, true},
		{"stopped", 0, 0, 0, 0, 0, true},
		{"scaling up", 3, 1, 1, 0, 2, false},
		{"scaling down", 1, 3, 3, 0, 0, false},
		{"about to surge", 1, 1, 0, 0, 0, false},
		{"surged, and waiting for a Pod", 1, 2, 1, 0, 0, true},
		{"with two old Pods, one of which can go", 1, 2, 0, 0, 0, false},
		{"stopping in mid-rollout", 0, 2, 1, 0, 0, false},
	} {
		quarter := intstr.FromString("25%")
		d := &appsv1.Deployment{
			Spec: appsv1.DeploymentSpec{Replicas: &test.desired, Strategy: appsv1.DeploymentStrategy{
				RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: &quarter, MaxUnavailable: &quarter},
			}},
			Status: appsv1.DeploymentStatus{
				Replicas: test.pods, UpdatedReplicas: test.updated, AvailableReplicas: test.available,
				UnavailableReplicas: test.pods + test.short - test.available,
			},
		}
		if got := deploymentRests(d); got != test.rests {
			t.Errorf("%s: rests = %t", test.name, got)
		}
		if d.Generation++; deploymentRests(d) {
			t.Errorf("%s: rests with a generation that is not observed", test.name)
		}
	}
}

func TestGarbage(t *testing.T) {
	const child = `{kind: Secret, metadata: {namespace: a, name: child, uid: c, ownerReferences: [{apiVersion: v1, kind: ConfigMap, uid: o}]}}`
	for name, test := range map[string]struct{ owner, want string }{
		"an owner beside it":    {`{namespace: a, uid: o}`, ""},
		"a recreated owner":     {`{namespace: a, uid: other}`, "child"},
		"an owner elsewhere":    {`{namespace: b, uid: o}`, "child"},
		"a finalizing owner":    {`{namespace: a, uid: o, deletionTimestamp: "2020-01-01T00:00:00Z", finalizers: [a/b]}`, ""},
		"a foreground deletion": {`{namespace: a, uid: o, deletionTimestamp: "2020-01-01T00:00:00Z", finalizers: [foregroundDeletion]}`, "child"},
	} {
		got := garbage(func(resource string) iter.Seq2[string, metav1.Object] {
			return func(yield func(string, metav1.Object) bool) {
				for _, source := range []string{child, "{kind: ConfigMap, metadata: " + test.owner + "}"} {
					object := &unstructured.Unstructured{}
					if err := yaml.Unmarshal([]byte(source), object); err != nil {
						t.Fatal(err)
					}
					if strings.ToLower(object.GetKind())+"s" == resource && !yield(object.GetName(), object) {
						return
					}
				}
			}
		})
		if got != test.want {
			t.Errorf("with %s, the garbage is %q", name, got)
		}
	}
}
