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

// scaling is the fields of a workload that its scale subresource shows.
type scaling struct {
	wanted   **int32
	current  int32
	selector *metav1.LabelSelector
}

func scalingOf(object runtime.Object) (_ scaling, scalable bool) {
	switch o := object.(type) {
	case *appsv1.Deployment:
		return scaling{&o.Spec.Replicas, o.Status.Replicas, o.Spec.Selector}, true
	case *appsv1.ReplicaSet:
		return scaling{&o.Spec.Replicas, o.Status.Replicas, o.Spec.Selector}, true
	case *appsv1.StatefulSet:
		return scaling{&o.Spec.Replicas, o.Status.Replicas, o.Spec.Selector}, true
	}
	return scaling{}, false
}

// scaleStorage is the scale subresource of a workload.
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

// Update ignores admission, which here has nothing to say of a change to a workload.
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
	m := object.(metav1.Object)
	scaling, _ := scalingOf(object)
	return &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{
			Name: m.GetName(), Namespace: m.GetNamespace(), UID: m.GetUID(), ResourceVersion: m.GetResourceVersion(), CreationTimestamp: m.GetCreationTimestamp(),
		},
		Spec:   autoscalingv1.ScaleSpec{Replicas: **scaling.wanted},
		Status: autoscalingv1.ScaleStatus{Replicas: scaling.current, Selector: metav1.FormatLabelSelector(scaling.selector)},
	}
}

// rescaled turns a write of a Scale into one of its workload.
type rescaled struct{ rest.UpdatedObjectInfo }

func (r rescaled) UpdatedObject(ctx context.Context, old runtime.Object) (runtime.Object, error) {
	object, err := r.UpdatedObjectInfo.UpdatedObject(ctx, scaleOf(old))
	if err != nil {
		return nil, err
	}
	scale, workload := object.(*autoscalingv1.Scale), old.DeepCopyObject()
	scaling, _ := scalingOf(workload)
	*scaling.wanted = &scale.Spec.Replicas
	workload.(metav1.Object).SetResourceVersion(scale.ResourceVersion)
	return workload, nil
}
