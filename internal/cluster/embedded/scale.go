package embedded

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
)

// scaleStorage is the scale subresource of Deployments.
type scaleStorage struct{ store *registry.Store }

func (*scaleStorage) New() runtime.Object { return &autoscalingv1.Scale{} }

// Destroy leaves the shared store to mainStorage.
func (*scaleStorage) Destroy() {}

func (*scaleStorage) GroupVersionKind(schema.GroupVersion) schema.GroupVersionKind {
	return autoscalingv1.SchemeGroupVersion.WithKind("Scale")
}

func (s *scaleStorage) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	object, err := s.store.Get(ctx, name, options)
	if err != nil {
		return nil, err
	}
	return scaleOf(object), nil
}

// Update ignores admission, which here judges only creations and deletions.
func (s *scaleStorage) Update(ctx context.Context, name string, scale rest.UpdatedObjectInfo, _ rest.ValidateObjectFunc,
	_ rest.ValidateObjectUpdateFunc, _ bool, options *metav1.UpdateOptions,
) (runtime.Object, bool, error) {
	object, _, err := s.store.Update(ctx, name, rescaled{scale}, rest.ValidateAllObjectFunc, rest.ValidateAllObjectUpdateFunc, false, options)
	if err != nil {
		return nil, false, err
	}
	return scaleOf(object), false, nil
}

func scaleOf(object runtime.Object) *autoscalingv1.Scale {
	d := object.(*appsv1.Deployment)
	return &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{Name: d.Name, Namespace: d.Namespace, UID: d.UID, ResourceVersion: d.ResourceVersion, CreationTimestamp: d.CreationTimestamp},
		Spec:       autoscalingv1.ScaleSpec{Replicas: *d.Spec.Replicas},
		Status:     autoscalingv1.ScaleStatus{Replicas: d.Status.Replicas, Selector: metav1.FormatLabelSelector(d.Spec.Selector)},
	}
}

// rescaled turns a write of a Scale into one of its Deployment.
type rescaled struct{ rest.UpdatedObjectInfo }

func (r rescaled) UpdatedObject(ctx context.Context, old runtime.Object) (runtime.Object, error) {
	object, err := r.UpdatedObjectInfo.UpdatedObject(ctx, scaleOf(old))
	if err != nil {
		return nil, err
	}
	scale, d := object.(*autoscalingv1.Scale), old.(*appsv1.Deployment).DeepCopy()
	d.Spec.Replicas, d.ResourceVersion = &scale.Spec.Replicas, scale.ResourceVersion
	return d, nil
}
