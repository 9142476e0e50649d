package embedded

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/options"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	restclient "k8s.io/client-go/rest"
)

// storedKind is a built-in kind that the server stores. It gets few defaults and
// no validation beyond its metadata: the rest are in k8s.io/kubernetes, which
// cannot be imported.
type storedKind struct {
	resource      schema.GroupVersionResource
	object, list  runtime.Object
	table         rest.TableConvertor
	shortNames    []string
	inAll         bool // whether kubectl get all shows it
	clusterScoped bool
	generation    bool // whether a change of spec raises metadata.generation
}

var (
	core = corev1.SchemeGroupVersion
	apps = appsv1.SchemeGroupVersion

	storedKinds = []storedKind{
		{resource: core.WithResource("namespaces"), object: &corev1.Namespace{}, list: &corev1.NamespaceList{}, table: namespaceTable, shortNames: []string{"ns"}, clusterScoped: true},
		{resource: core.WithResource("pods"), object: &corev1.Pod{}, list: &corev1.PodList{}, table: podTable, inAll: true, shortNames: []string{"po"}, generation: true},
		{resource: core.WithResource("services"), object: &corev1.Service{}, list: &corev1.ServiceList{}, table: serviceTable, inAll: true, shortNames: []string{"svc"}},
		{resource: core.WithResource("configmaps"), object: &corev1.ConfigMap{}, list: &corev1.ConfigMapList{}, table: configMapTable, shortNames: []string{"cm"}},
		{resource: core.WithResource("secrets"), object: &corev1.Secret{}, list: &corev1.SecretList{}, table: secretTable},
		{resource: core.WithResource("resourcequotas"), object: &corev1.ResourceQuota{}, list: &corev1.ResourceQuotaList{}, table: quotaTable, shortNames: []string{"quota"}},
		{resource: core.WithResource("events"), object: &corev1.Event{}, list: &corev1.EventList{}, table: eventTable, shortNames: []string{"ev"}},
		{resource: apps.WithResource("deployments"), object: &appsv1.Deployment{}, list: &appsv1.DeploymentList{}, table: deploymentTable, inAll: true, shortNames: []string{"deploy"}, generation: true},
	}

	// servedScheme has the versions that clients see. The server also wants an
	// internal version of each kind, for which the same Go type will do.
	servedScheme = newScheme(false)
	serverScheme = newScheme(true)
	codecs       = serializer.NewCodecFactory(serverScheme)
)

func newScheme(withInternal bool) *runtime.Scheme {
	scheme := runtime.NewScheme()
	for _, kind := range storedKinds {
		scheme.AddKnownTypes(kind.resource.GroupVersion(), kind.object, kind.list)
		name := reflect.TypeOf(kind.object).Elem().Name()
		utilruntime.Must(scheme.AddFieldLabelConversionFunc(kind.resource.GroupVersion().WithKind(name), allowFields(kind.object)))
		if withInternal {
			scheme.AddKnownTypes(schema.GroupVersion{Group: kind.resource.Group, Version: runtime.APIVersionInternal}, kind.object, kind.list)
		}
	}
	scheme.AddKnownTypes(autoscalingv1.SchemeGroupVersion, &autoscalingv1.Scale{})
	if withInternal {
		// A subresource's internal version is looked for in its own group.
		scheme.AddKnownTypes(schema.GroupVersion{Group: autoscalingv1.GroupName, Version: runtime.APIVersionInternal}, &autoscalingv1.Scale{})
	}
	metav1.AddToGroupVersion(scheme, core)
	metav1.AddToGroupVersion(scheme, apps)
	return scheme
}

func installStoredKinds(server *genericserver.GenericAPIServer, storage options.EtcdOptions) error {
	storage.StorageConfig.Codec = codecs.LegacyCodec(core, apps)
	getter := storage.CreateRESTOptionsGetter(&options.SimpleStorageFactory{StorageConfig: storage.StorageConfig}, nil)

	groups := map[schema.GroupVersion]*genericserver.APIGroupInfo{}
	for _, version := range []schema.GroupVersion{core, apps} {
		group := genericserver.NewDefaultAPIGroupInfo(version.Group, serverScheme, metav1.ParameterCodec, codecs)
		group.VersionedResourcesStorageMap[version.Version] = map[string]rest.Storage{}
		groups[version] = &group
	}
	for _, kind := range storedKinds {
		if err := kind.addStorage(groups[kind.resource.GroupVersion()].VersionedResourcesStorageMap[kind.resource.Version], getter); err != nil {
			return err
		}
	}
	if err := server.InstallLegacyAPIGroup(genericserver.DefaultLegacyAPIPrefix, groups[core]); err != nil {
		return err
	}
	return server.InstallAPIGroup(groups[apps])
}

func (k storedKind) addStorage(storages map[string]rest.Storage, getter generic.RESTOptionsGetter) error {
	strategy := newStrategy(k)
	singular := k.resource.GroupResource()
	singular.Resource = singular.Resource[:len(singular.Resource)-1]
	store := &registry.Store{
		NewFunc:                   k.object.DeepCopyObject,
		NewListFunc:               k.list.DeepCopyObject,
		DefaultQualifiedResource:  k.resource.GroupResource(),
		SingularQualifiedResource: singular,
		CreateStrategy:            strategy,
		UpdateStrategy:            strategy,
		DeleteStrategy:            strategy,
		ResetFieldsStrategy:       strategy,
		TableConvertor:            k.table,
	}
	if err := store.CompleteWithOptions(&generic.StoreOptions{RESTOptions: getter, AttrFunc: attributes}); err != nil {
		return err
	}
	storages[k.resource.Resource] = &mainStorage{Store: store, kind: k}
	if _, scalable := k.object.(*appsv1.Deployment); scalable {
		storages[k.resource.Resource+"/scale"] = &scaleStorage{store: store}
	}

	if reflect.ValueOf(k.object).Elem().FieldByName("Status").IsValid() {
		status := *store
		status.UpdateStrategy, status.ResetFieldsStrategy = statusStrategy{strategy}, statusStrategy{strategy}
		storages[k.resource.Resource+"/status"] = &statusStorage{store: &status}
	}
	return nil
}

func createDefaultNamespace(ctx context.Context, config *restclient.Config) error {
	client, err := corev1client.NewForConfig(config)
	if err != nil {
		return err
	}
	_, err = client.Namespaces().Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: metav1.NamespaceDefault}}, metav1.CreateOptions{})
	return err
}
