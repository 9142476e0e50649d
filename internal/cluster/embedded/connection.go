package embedded

import (
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.etcd.io/etcd/client/v3/kubernetes"
	"go.uber.org/zap"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/storage"
	"k8s.io/apiserver/pkg/storage/etcd3"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/storage/storagebackend/factory"
	"k8s.io/apiserver/pkg/storage/value/encrypt/identity"
	"k8s.io/client-go/tools/cache"
)

// oneConnection gives every kind the library's own storage, but over one connection to etcd.
// The library would open one for each, in turn, and most kinds are never used.
type oneConnection struct {
	generic.RESTOptionsGetter
	client *kubernetes.Client
}

func connect(getter generic.RESTOptionsGetter, servers []string) (oneConnection, error) {
	client, err := kubernetes.New(clientv3.Config{Endpoints: servers, Logger: zap.NewNop()})
	return oneConnection{getter, client}, err
}

func (c oneConnection) close() { _ = c.client.Close() }

// GetRESTOptions implements generic.RESTOptionsGetter.
func (c oneConnection) GetRESTOptions(resource schema.GroupResource, example runtime.Object) (generic.RESTOptions, error) {
	options, err := c.RESTOptionsGetter.GetRESTOptions(resource, example)
	options.Decorator = c.newStorage
	return options, err
}

func (c oneConnection) newStorage(
	config *storagebackend.ConfigForResource, prefix string, _ func(runtime.Object) (string, error), newObject, newList func() runtime.Object,
	_ storage.AttrFunc, _ storage.IndexerFuncs, _ *cache.Indexers,
) (storage.Interface, factory.DestroyFunc, error) {
	versioner := storage.APIObjectVersioner{}
	store, err := etcd3.New(c.client, nil, config.Codec, newObject, newList, config.Prefix, prefix, config.GroupResource,
		identity.NewEncryptCheckTransformer(), config.LeaseManagerConfig, etcd3.NewDefaultDecoder(config.Codec, versioner), versioner)
	if err != nil {
		return nil, nil, err
	}
	return store, store.Close, nil
}
