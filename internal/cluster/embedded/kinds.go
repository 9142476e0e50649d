package embedded

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	eventsv1 "k8s.io/api/events/v1"
	rbacv1 "k8s.io/api/rbac/v1"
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
	generation    bool // whether it has a metadata.generation
	// storedAs is an earlier row, if this one is only another form of that row's objects.
	storedAs schema.GroupVersionResource
}

var (
	core         = corev1.SchemeGroupVersion
	apps         = appsv1.SchemeGroupVersion
	batch        = batchv1.SchemeGroupVersion
	rbac         = rbacv1.SchemeGroupVersion
	registration = admissionv1.SchemeGroupVersion

	storedKinds = []storedKind{
		{resource: core.WithResource("namespaces"), object: &corev1.Namespace{}, list: &corev1.NamespaceList{}, table: namespaceTable, shortNames: []string{"ns"}, clusterScoped: true},
		{resource: core.WithResource("pods"), object: &corev1.Pod{}, list: &corev1.PodList{}, table: podTable, inAll: true, shortNames: []string{"po"}, generation: true},
		{resource: core.WithResource("services"), object: &corev1.Service{}, list: &corev1.ServiceList{}, table: serviceTable, inAll: true, shortNames: []string{"svc"}},
		{resource: core.WithResource("configmaps"), object: &corev1.ConfigMap{}, list: &corev1.ConfigMapList{}, table: configMapTable, shortNames: []string{"cm"}},
		{resource: core.WithResource("secrets"), object: &corev1.Secret{}, list: &corev1.SecretList{}, table: secretTable},
		{resource: core.WithResource("resourcequotas"), object: &corev1.ResourceQuota{}, list: &corev1.ResourceQuotaList{}, table: quotaTable, shortNames: []string{"quota"}},
		{resource: core.WithResource("serviceaccounts"), object: &corev1.ServiceAccount{}, list: &corev1.ServiceAccountList{}, table: nameAndAge, shortNames: []string{"sa"}},
		{resource: core.WithResource("persistentvolumeclaims"), object: &corev1.PersistentVolumeClaim{}, list: &corev1.PersistentVolumeClaimList{}, table: claimTable, shortNames: []string{"pvc"}},
		{resource: coreEvents, object: &corev1.Event{}, list: &corev1.EventList{}, table: eventTable, shortNames: []string{"ev"}},
		{resource: eventsv1.SchemeGroupVersion.WithResource("events"), object: &eventsv1.Event{}, list: &eventsv1.EventList{}, storedAs: coreEvents},
		{resource: apps.WithResource("deployments"), object: &appsv1.Deployment{}, list: &appsv1.DeploymentList{}, table: deploymentTable, inAll: true, shortNames: []string{"deploy"}, generation: true},
		{resource: apps.WithResource("replicasets"), object: &appsv1.ReplicaSet{}, list: &appsv1.ReplicaSetList{}, table: replicaSetTable, inAll: true, shortNames: []string{"rs"}, generation: true},
		{resource: apps.WithResource("statefulsets"), object: &appsv1.StatefulSet{}, list: &appsv1.StatefulSetList{}, table: statefulSetTable, inAll: true, shortNames: []string{"sts"}, generation: true},
		{resource: apps.WithResource("daemonsets"), object: &appsv1.DaemonSet{}, list: &appsv1.DaemonSetList{}, table: nameAndAge, inAll: true, shortNames: []string{"ds"}, generation: true},
		{resource: batch.WithResource("jobs"), object: &batchv1.Job{}, list: &batchv1.JobList{}, table: nameAndAge, inAll: true, generation: true},
		{resource: batch.WithResource("cronjobs"), object: &batchv1.CronJob{}, list: &batchv1.CronJobList{}, table: cronJobTable, inAll: true, shortNames: []string{"cj"}, generation: true},
		{resource: coordinationv1.SchemeGroupVersion.WithResource("leases"), object: &coordinationv1.Lease{}, list: &coordinationv1.LeaseList{}, table: leaseTable},
		{resource: discoveryv1.SchemeGroupVersion.WithResource("endpointslices"), object: &discoveryv1.EndpointSlice{}, list: &discoveryv1.EndpointSliceList{}, table: sliceTable, generation: true},
		{resource: rbac.WithResource("roles"), object: &rbacv1.Role{}, list: &rbacv1.RoleList{}, table: nameAndAge},
		{resource: rbac.WithResource("rolebindings"), object: &rbacv1.RoleBinding{}, list: &rbacv1.RoleBindingList{}, table: nameAndAge},
		{resource: rbac.WithResource("clusterroles"), object: &rbacv1.ClusterRole{}, list: &rbacv1.ClusterRoleList{}, table: nameAndAge, clusterScoped: true},
		{resource: rbac.WithResource("clusterrolebindings"), object: &rbacv1.ClusterRoleBinding{}, list: &rbacv1.ClusterRoleBindingList{}, table: nameAndAge, clusterScoped: true},
		// These two are served only so that refuseWebhooks can say where they work.
		{resource: registration.WithResource("validatingwebhookconfigurations"), object: &admissionv1.ValidatingWebhookConfiguration{}, list: &admissionv1.ValidatingWebhookConfigurationList{}, table: nameAndAge, clusterScoped: true},
		{resource: registration.WithResource("mutatingwebhookconfigurations"), object: &admissionv1.MutatingWebhookConfiguration{}, list: &admissionv1.MutatingWebhookConfigurationList{}, table: nameAndAge, clusterScoped: true},
	}

	// servedScheme has the versions that clients see. The server also wants an
	// internal version of each kind, for which the stored Go type will do.
	servedScheme = newScheme(false)
	serverScheme = newScheme(true)
	codecs       = serializer.NewCodecFactory(serverScheme)
)

func (k storedKind) name() string { return reflect.TypeOf(k.object).Elem().Name() }

// stored returns the row whose objects k shows, which is nearly always k.
func (k storedKind) stored() storedKind {
	if i := slices.IndexFunc(storedKinds, func(other storedKind) bool { return other.resource == k.storedAs }); i >= 0 {
		return storedKinds[i]
	}
	return k
}

// groupVersions lists those of the stored kinds, the core group first.
func groupVersions() (versions []schema.GroupVersion) {
	for _, kind := range storedKinds {
		if version := kind.resource.GroupVersion(); !slices.Contains(versions, version) {
			versions = append(versions, version)
		}
	}
	return versions
}

func newScheme(withInternal bool) *runtime.Scheme {
	scheme := runtime.NewScheme()
	for _, kind := range storedKinds {
		version, stored := kind.resource.GroupVersion(), kind.stored()
		scheme.AddKnownTypes(version, kind.object, kind.list)
		utilruntime.Must(scheme.AddFieldLabelConversionFunc(version.WithKind(kind.name()), allowFields(stored.object)))
		if withInternal {
			scheme.AddKnownTypes(schema.GroupVersion{Group: version.Group, Version: runtime.APIVersionInternal}, stored.object, stored.list)
		}
	}
	scheme.AddKnownTypes(autoscalingv1.SchemeGroupVersion, &autoscalingv1.Scale{})
	if withInternal {
		// A subresource's internal version is looked for in its own group.
		scheme.AddKnownTypes(schema.GroupVersion{Group: autoscalingv1.GroupName, Version: runtime.APIVersionInternal}, &autoscalingv1.Scale{})
	}
	for _, version := range groupVersions() {
		metav1.AddToGroupVersion(scheme, version)
	}
	utilruntime.Must(addEventConversions(scheme))
	return scheme
}

func installStoredKinds(server *genericserver.GenericAPIServer, storage options.EtcdOptions) error {
	versions := groupVersions()
	storage.StorageConfig.Codec = codecs.LegacyCodec(versions...)
	getter, err := connect(storage.CreateRESTOptionsGetter(&options.SimpleStorageFactory{StorageConfig: storage.StorageConfig}, nil), storage.StorageConfig.Transport.ServerList)
	if err != nil {
		return err
	}
	server.RegisterDestroyFunc(getter.close)

	var groups []*genericserver.APIGroupInfo
	storages := map[schema.GroupVersion]map[string]rest.Storage{}
	for _, version := range versions {
		group := genericserver.NewDefaultAPIGroupInfo(version.Group, serverScheme, metav1.ParameterCodec, codecs)
		storages[version] = map[string]rest.Storage{}
		group.VersionedResourcesStorageMap[version.Version] = storages[version]
		groups = append(groups, &group)
	}
	for _, kind := range storedKinds {
		if as := kind.storedAs; !as.Empty() {
			storages[kind.resource.GroupVersion()][kind.resource.Resource] = storages[as.GroupVersion()][as.Resource]
		} else if err := kind.addStorage(storages[kind.resource.GroupVersion()], getter); err != nil {
			return err
		}
	}
	err = errors.Join(server.InstallLegacyAPIGroup(genericserver.DefaultLegacyAPIPrefix, groups[0]), server.InstallAPIGroups(groups[1:]...))
	for _, group := range groups {
		group.StaticOpenAPISpec = nil // the server would keep these 2 MB, and never reads them again
	}
	return err
}

func (k storedKind) addStorage(storages map[string]rest.Storage, getter generic.RESTOptionsGetter) error {
	strategy := newStrategy(k)
	singular := schema.GroupResource{Group: k.resource.Group, Resource: strings.ToLower(k.name())}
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
	if _, scalable := scalingOf(k.object); scalable {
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
