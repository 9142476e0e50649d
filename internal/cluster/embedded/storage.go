package embedded

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/storage/names"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
)

// strategy keeps the rules that hold for every built-in kind: a write to the
// object leaves status alone, and a change of spec raises the generation.
type strategy struct {
	runtime.ObjectTyper
	names.NameGenerator
	kind storedKind
}

func newStrategy(kind storedKind) strategy {
	return strategy{ObjectTyper: serverScheme, NameGenerator: names.SimpleNameGenerator, kind: kind}
}

func part(object runtime.Object, name string) reflect.Value {
	return reflect.ValueOf(object).Elem().FieldByName(name)
}

func (s strategy) PrepareForCreate(_ context.Context, object runtime.Object) {
	if status := part(object, "Status"); status.IsValid() {
		status.SetZero()
	}
	setDefaults(object)
	if s.kind.generation {
		object.(metav1.Object).SetGeneration(1)
	}
}

func (s strategy) PrepareForUpdate(_ context.Context, object, old runtime.Object) {
	if status := part(object, "Status"); status.IsValid() {
		status.Set(part(old, "Status"))
	}
	setDefaults(object)
	if s.kind.generation && !equality.Semantic.DeepEqual(wish(object), wish(old)) {
		object.(metav1.Object).SetGeneration(old.(metav1.Object).GetGeneration() + 1)
	}
}

// wish is the part of an object whose change raises its generation.
func wish(object runtime.Object) any {
	switch o := object.(type) {
	case *appsv1.Deployment: // whose annotations are copied to its ReplicaSets
		return appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Annotations: o.Annotations}, Spec: o.Spec}
	case *discoveryv1.EndpointSlice:
		return discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Labels: o.Labels}, AddressType: o.AddressType, Endpoints: o.Endpoints, Ports: o.Ports}
	}
	return part(object, "Spec").Interface()
}

func (s strategy) GetResetFields() map[fieldpath.APIVersion]*fieldpath.Set {
	return s.resetFields("status")
}

func (s strategy) resetFields(name string) map[fieldpath.APIVersion]*fieldpath.Set {
	version := fieldpath.APIVersion(s.kind.resource.GroupVersion().String())
	return map[fieldpath.APIVersion]*fieldpath.Set{version: fieldpath.NewSet(fieldpath.MakePathOrDie(name))}
}

func (s strategy) AllowCreateOnUpdate(context.Context) bool {
	return s.kind.resource.Group == coordinationv1.GroupName || s.kind.resource.Group == rbac.Group || s.kind.resource == coreEvents
}

func (s strategy) NamespaceScoped() bool                       { return !s.kind.clusterScoped }
func (strategy) AllowUnconditionalUpdate(context.Context) bool { return true }
func (strategy) Canonicalize(runtime.Object)                   {}

func (s strategy) Validate(_ context.Context, object runtime.Object) field.ErrorList {
	validName := validation.NameIsDNSSubdomain
	switch object.(type) {
	case *corev1.Namespace, *corev1.Service:
		validName = validation.NameIsDNSLabel
	}
	if s.kind.resource.Group == rbac.Group || s.kind.resource == coreEvents {
		// Such as system:leader-election. The store itself refuses what cannot be in a path.
		validName = func(string, bool) []string { return nil }
	}
	return validation.ValidateObjectMetaAccessor(object.(metav1.Object), s.NamespaceScoped(), validName, field.NewPath("metadata"))
}

func (strategy) WarningsOnCreate(context.Context, runtime.Object) []string { return nil }

func (strategy) ValidateUpdate(_ context.Context, _, _ runtime.Object) field.ErrorList { return nil }
func (strategy) WarningsOnUpdate(_ context.Context, _, _ runtime.Object) []string      { return nil }

// statusStrategy is the other half: a write to status leaves the spec alone.
type statusStrategy struct{ strategy }

func (statusStrategy) PrepareForUpdate(_ context.Context, object, old runtime.Object) {
	part(object, "Spec").Set(part(old, "Spec"))
}

func (s statusStrategy) GetResetFields() map[fieldpath.APIVersion]*fieldpath.Set {
	return s.resetFields("spec")
}

type mainStorage struct {
	*registry.Store
	kind storedKind
}

func (s *mainStorage) ShortNames() []string { return s.kind.shortNames }

func (s *mainStorage) Categories() []string {
	if s.kind.inAll {
		return []string{"all"}
	}
	return nil
}

// statusStorage offers only get, update and patch of its store.
type statusStorage struct{ store *registry.Store }

func (s *statusStorage) New() runtime.Object { return s.store.New() }

// Destroy leaves the shared store to mainStorage.
func (*statusStorage) Destroy() {}

func (s *statusStorage) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	return s.store.Get(ctx, name, options)
}

func (s *statusStorage) Update(ctx context.Context, name string, object rest.UpdatedObjectInfo, onCreate rest.ValidateObjectFunc,
	onUpdate rest.ValidateObjectUpdateFunc, _ bool, options *metav1.UpdateOptions,
) (runtime.Object, bool, error) {
	return s.store.Update(ctx, name, object, onCreate, onUpdate, false, options)
}

func (s *statusStorage) GetResetFields() map[fieldpath.APIVersion]*fieldpath.Set {
	return s.store.GetResetFields()
}

func (s *statusStorage) ConvertToTable(ctx context.Context, object, options runtime.Object) (*metav1.Table, error) {
	return s.store.ConvertToTable(ctx, object, options)
}
