package cluster

import (
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// Deployment returns the one with the given short key, without a request that the gate would see.
func (p *Part) Deployment(name string) (deployment *appsv1.Deployment, err error) {
	err = i18n.Errorf("there is no Deployment %s; is the controller running?", name)
	p.lab.Store.Locked(func() {
		for key, object := range p.Mirror.Objects("deployments") {
			if stored, ok := object.(*unstructured.Unstructured); ok && state.ShortKey(key) == name {
				deployment = &appsv1.Deployment{}
				err = runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, deployment)
			}
		}
	})
	return deployment, err
}
