// Package embedded is a Kubernetes API server inside this process:
// apiextensions-apiserver on embedded etcd, plus the common built-in kinds that are
// stored and never acted on.
package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr/funcr"
	oteltrace "go.opentelemetry.io/otel/trace/noop"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	"k8s.io/apiextensions-apiserver/pkg/client/informers/externalversions"
	crdoptions "k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
	openapicontroller "k8s.io/apiextensions-apiserver/pkg/controller/openapi"
	openapiv3controller "k8s.io/apiextensions-apiserver/pkg/controller/openapiv3"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apiserver/pkg/admission"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/server/routes"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/klog/v2"

	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/cluster/etcd"
)

const startLimit = time.Minute

func init() {
	// The server and client-go log to stderr, which belongs to the TUI.
	errorsOnly := funcr.Options{Verbosity: -1, LogTimestamp: true}
	klog.SetLogger(funcr.New(func(_, line string) { fmt.Fprintln(liblog.Writer, line) }, errorsOnly))
}

// Cluster is a running API server.
type Cluster struct {
	endpoint *endpoint
	database *etcd.Database
	server   *genericserver.GenericAPIServer
	stop     context.CancelFunc
	// document publishes the OpenAPI documents, when the first request for one comes. They take
	// more work than all the rest, and few clients but kubectl read them.
	document   func()
	documented sync.Once
}

// Options says how a server is started.
type Options struct {
	// Dir is where it keeps its data.
	Dir string
	// Failed is called if the server breaks down after it has started, as on a full disk.
	Failed func(error)
}

// Start returns a server once it is ready. It takes no context, because a server
// that is cancelled before then exits the process.
func Start(wanted Options) (*Cluster, error) {
	endpoint, err := openEndpoint()
	if err != nil {
		return nil, fmt.Errorf("listen for the API server: %w", err)
	}
	database, err := etcd.Start(wanted.Dir)
	if err != nil {
		endpoint.close()
		return nil, err
	}
	config := genericserver.NewRecommendedConfig(apiserver.Codecs)
	extensions, err := newServer(config, database.URL, endpoint)
	if err != nil {
		endpoint.close()
		database.Close()
		return nil, fmt.Errorf("configure the API server: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Cluster{endpoint: endpoint, database: database, server: extensions.GenericAPIServer, stop: stop}
	config.OpenAPIV3Config.Definitions = nil // 2 MB, which the library makes again if it needs them
	c.document = func() { publishOpenAPI(ctx, extensions, config) }
	if err := c.run(ctx, extensions.Informers); err != nil {
		return nil, cmp.Or(context.Cause(database.Broken), fmt.Errorf("start the API server: %w", err))
	}
	if err := createDefaultNamespace(database.Broken, endpoint.client); err != nil {
		c.Close()
		return nil, cmp.Or(context.Cause(database.Broken), fmt.Errorf("create the default namespace: %w", err))
	}
	context.AfterFunc(database.Broken, func() { wanted.Failed(context.Cause(database.Broken)) })
	return c, nil
}

// run takes the place of the library's Run, which starts the CRD informer and its
// controllers together. They would then sleep for 100 ms before they looked at it again.
func (c *Cluster) run(ctx context.Context, informers externalversions.SharedInformerFactory) error {
	starting, cancel := patience.WithLimit(c.database.Broken, startLimit, context.DeadlineExceeded)
	defer cancel()
	c.endpoint.serve(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if strings.HasPrefix(request.URL.Path, "/openapi/") {
			c.documented.Do(c.document)
		}
		c.server.Handler.ServeHTTP(w, request)
	}))
	informers.Start(ctx.Done())
	c.server.PrepareRun()
	if !cache.WaitFor(starting, "", informers.Apiextensions().V1().CustomResourceDefinitions().Informer().HasSyncedChecker()) {
		return context.Cause(starting)
	}
	c.server.RunPostStartHooks(ctx)

	// The server announces its readiness in no other way.
	client, err := rest.HTTPClientFor(c.endpoint.client)
	if err != nil {
		return err
	}
	return wait.PollUntilContextCancel(starting, time.Millisecond, true, func(ctx context.Context) (bool, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.endpoint.client.Host+"/readyz", nil)
		if err != nil {
			return false, err
		}
		response, err := client.Do(request)
		if err != nil {
			return false, err
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK, nil
	})
}

// Config reaches the server directly, with every permission.
func (c *Cluster) Config() *rest.Config { return rest.CopyConfig(c.endpoint.client) }

// Close stops the server and etcd.
func (c *Cluster) Close() {
	c.documented.Do(func() {}) // waits for one that has begun
	c.stop()
	c.endpoint.close()
	c.server.NonLongRunningRequestWaitGroup.Wait()
	c.server.Destroy()
	c.database.Close()
}

// publishOpenAPI does what the library would do before it served anything.
func publishOpenAPI(ctx context.Context, extensions *apiserver.CustomResourceDefinitions, config *genericserver.RecommendedConfig) {
	handler, crds := extensions.GenericAPIServer.Handler, extensions.Informers.Apiextensions().V1().CustomResourceDefinitions()
	documents := routes.OpenAPI{Config: config.OpenAPIConfig, V3Config: config.OpenAPIV3Config}
	v3 := documents.InstallV3(handler.GoRestfulContainer, handler.NonGoRestfulMux)
	v2, static := documents.InstallV2(handler.GoRestfulContainer, handler.NonGoRestfulMux)
	// A controller that is stopped already still adds the CRDs that there are, so the first answer has them.
	stopped := make(chan struct{})
	close(stopped)
	openapiv3controller.NewController(crds).Run(v3, stopped)
	openapicontroller.NewController(crds).Run(static, v2, stopped)
	go openapiv3controller.NewController(crds).Run(v3, ctx.Done())
	go openapicontroller.NewController(crds).Run(static, v2, ctx.Done())
}

func newServer(config *genericserver.RecommendedConfig, etcdURL string, endpoint *endpoint) (*apiserver.CustomResourceDefinitions, error) {
	config.EffectiveVersion = releasedVersion{compatibility.DefaultBuildEffectiveVersion()}
	config.MergedResourceConfig = apiserver.DefaultAPIResourceConfigSource()
	config.EnableProfiling, config.EnableMetrics = false, false
	config.SkipOpenAPIInstallation = true // see publishOpenAPI
	config.OpenAPIConfig = genericserver.DefaultOpenAPIConfig(definitions, namer())
	config.OpenAPIV3Config = genericserver.DefaultOpenAPIV3Config(definitions, namer())

	storage := options.NewEtcdOptions(storagebackend.NewDefaultConfig("/registry", apiserver.Codecs.LegacyCodec(apiextensionsv1.SchemeGroupVersion)))
	storage.StorageConfig.Transport.ServerList = []string{etcdURL}
	storage.StorageConfig.CountMetricPollPeriod, storage.StorageConfig.DBMetricPollInterval = 0, 0
	// The server's compactor can outlive etcd, and then complains on stderr. trimHistory does its work.
	storage.StorageConfig.CompactionInterval = 0
	// Without the watch cache every read is consistent, and writes are faster.
	storage.EnableWatchCache = false
	// There is no garbage collector to remove the finalizers that this would add.
	storage.EnableGarbageCollection = false
	storage.SkipHealthEndpoints = true
	if err := storage.ApplyTo(&config.Config); err != nil {
		return nil, err
	}
	endpoint.applyTo(&config.Config)

	rules, err := newNamespaceRules(config.LoopbackClientConfig)
	if err != nil {
		return nil, err
	}
	config.AdmissionControl = admission.NewChainHandler(rules, refuseWebhooks{}, backdateEstablished{})

	completed := (&apiserver.Config{GenericConfig: config, ExtraConfig: apiserver.ExtraConfig{
		CRDRESTOptionsGetter: crdoptions.NewCRDRESTOptionsGetter(*storage, config.ResourceTransformers, config.StorageObjectCountTracker),
		ServiceResolver:      webhook.NewDefaultServiceResolver(),
		AuthResolverWrapper:  webhook.NewDefaultAuthenticationInfoResolverWrapper(nil, nil, config.LoopbackClientConfig, oteltrace.NewTracerProvider()),
	}}).Complete()
	// Complete turns this off, expecting an aggregator in front.
	completed.GenericConfig.EnableDiscovery = true

	extensions, err := completed.New(genericserver.NewEmptyDelegate())
	if err != nil {
		return nil, err
	}
	return extensions, errors.Join(listCustomGroups(extensions), installStoredKinds(extensions.GenericAPIServer, *storage))
}
