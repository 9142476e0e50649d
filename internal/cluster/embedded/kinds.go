package embedded

import (
	"context"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/generic/registry"
	"k8s.io/apiserver/pkg/registry/rest"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/options"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	restclient "k8s.io/client-go/rest"
)

// storedKind is a built-in kind that the server stores. It gets no defaults and
// no validation beyond its metadata: those are in k8s.io/kubernetes, which
// cannot be imported.
type storedKind struct {
	resource      schema.GroupVersionResource
	object, list  runtime.Object
	shortNames    []string
	clusterScoped bool
	generation    bool // whether a change of spec raises metadata.generation
}

var (
	core = corev1.SchemeGroupVersion
	apps = appsv1.SchemeGroupVersion

	storedKinds = []storedKind{
		{resource: core.WithResource("namespaces"), object: &corev1.Namespace{}, list: &corev1.NamespaceList{}, shortNames: []string{"ns"}, clusterScoped: true},
		{resource: core.WithResource("pods"), object: &corev1.Pod{}, list: &corev1.PodList{}, shortNames: []string{"po"}, generation: true},
		{resource: core.WithResource("services"), object: &corev1.Service{}, list: &corev1.ServiceList{}, shortNames: []string{"svc"}},
		{resource: core.WithResource("configmaps"), object: &corev1.ConfigMap{}, list: &corev1.ConfigMapList{}, shortNames: []string{"cm"}},
		{resource: core.WithResource("secrets"), object: &corev1.Secret{}, list: &corev1.SecretList{}},
		{resource: core.WithResource("resourcequotas"), object: &corev1.ResourceQuota{}, list: &corev1.ResourceQuotaList{}, shortNames: []string{"quota"}},
		{resource: apps.WithResource("deployments"), object: &appsv1.Deployment{}, list: &appsv1.DeploymentList{}, shortNames: []string{"deploy"}, generation: true},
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
		if withInternal {
			scheme.AddKnownTypes(schema.GroupVersion{Group: kind.resource.Group, Version: runtime.APIVersionInternal}, kind.object, kind.list)
		}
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
		TableConvertor:            rest.NewDefaultTableConvertor(k.resource.GroupResource()),
	}
	if err := store.CompleteWithOptions(&generic.StoreOptions{RESTOptions: getter}); err != nil {
		return err
	}
	storages[k.resource.Resource] = &mainStorage{Store: store, shortNames: k.shortNames}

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
