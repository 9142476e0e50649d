// Package embedded is a Kubernetes API server inside this process:
// apiextensions-apiserver on embedded etcd, plus a few built-in kinds that are
// stored and never acted on.
package embedded

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/go-logr/logr"
	"go.etcd.io/etcd/server/v3/embed"
	oteltrace "go.opentelemetry.io/otel/trace/noop"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver"
	crdoptions "k8s.io/apiextensions-apiserver/pkg/cmd/server/options"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apiserver/pkg/authentication/authenticatorfactory"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	"k8s.io/apiserver/pkg/endpoints/openapi"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/apiserver/pkg/server/dynamiccertificates"
	"k8s.io/apiserver/pkg/server/options"
	"k8s.io/apiserver/pkg/storage/storagebackend"
	"k8s.io/apiserver/pkg/util/compatibility"
	"k8s.io/apiserver/pkg/util/webhook"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"

	"github.com/cplab/cplab/internal/cluster/certificate"
)

const startLimit = time.Minute

func init() {
	// The server and client-go log to stderr, which belongs to the TUI.
	klog.SetLogger(logr.Discard())
}

// Cluster is a running API server.
type Cluster struct {
	config  *rest.Config
	etcd    *embed.Etcd
	stop    context.CancelFunc
	stopped chan error
}

// Start starts a server with its data in dir, and returns once it is ready. It
// takes no context, because a server that is cancelled before then exits the process.
func Start(dir string) (*Cluster, error) {
	etcd, etcdURL, err := startEtcd(dir)
	if err != nil {
		return nil, err
	}
	server, err := newServer(etcdURL)
	if err != nil {
		etcd.Close()
		return nil, fmt.Errorf("configure the API server: %w", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	c := &Cluster{config: server.LoopbackClientConfig, etcd: etcd, stop: stop, stopped: make(chan error, 1)}
	go func() { c.stopped <- server.PrepareRun().RunWithContext(ctx) }()

	if err := c.awaitReady(); err != nil {
		return nil, fmt.Errorf("start the API server: %w", err)
	}
	if err := createDefaultNamespace(ctx, c.config); err != nil {
		c.Close()
		return nil, fmt.Errorf("create the default namespace: %w", err)
	}
	return c, nil
}

// Config reaches the server directly, with every permission.
func (c *Cluster) Config() *rest.Config { return rest.CopyConfig(c.config) }

// Close stops the server and etcd.
func (c *Cluster) Close() {
	c.stop()
	<-c.stopped
	c.etcd.Close()
}

// awaitReady polls, since the server announces its readiness in no other way.
func (c *Cluster) awaitReady() error {
	client, err := rest.HTTPClientFor(c.config)
	if err != nil {
		return err
	}
	return wait.PollUntilContextTimeout(context.Background(), 10*time.Millisecond, startLimit, true, func(ctx context.Context) (bool, error) {
		if len(c.stopped) > 0 {
			return false, errors.Join(errors.New("it stopped"), <-c.stopped)
		}
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.config.Host+"/readyz", nil)
		if err != nil {
			return false, err
		}
		response, err := client.Do(request)
		if err != nil {
			return false, nil // not listening yet
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK, nil
	})
}

func newServer(etcdURL string) (*genericserver.GenericAPIServer, error) {
	config := genericserver.NewRecommendedConfig(apiserver.Codecs)
	config.EffectiveVersion = releasedVersion{compatibility.DefaultBuildEffectiveVersion()}
	config.MergedResourceConfig = apiserver.DefaultAPIResourceConfigSource()
	config.EnableProfiling, config.EnableMetrics = false, false
	namer := openapi.NewDefinitionNamer(apiserver.Scheme, servedScheme)
	config.OpenAPIConfig = genericserver.DefaultOpenAPIConfig(definitions, namer)
	config.OpenAPIV3Config = genericserver.DefaultOpenAPIV3Config(definitions, namer)

	storage := options.NewEtcdOptions(storagebackend.NewDefaultConfig("/registry", apiserver.Codecs.LegacyCodec(apiextensionsv1.SchemeGroupVersion)))
	storage.StorageConfig.Transport.ServerList = []string{etcdURL}
	storage.StorageConfig.CountMetricPollPeriod, storage.StorageConfig.DBMetricPollInterval = 0, 0
	// The server's compactor can outlive etcd, and then complains on stderr. etcd compacts itself.
	storage.StorageConfig.CompactionInterval = 0
	// Without the watch cache every read is consistent, and writes are faster.
	storage.EnableWatchCache = false
	// There is no garbage collector to remove the finalizers that this would add.
	storage.EnableGarbageCollection = false
	storage.SkipHealthEndpoints = true
	if err := storage.ApplyTo(&config.Config); err != nil {
		return nil, err
	}
	if err := serveOnLoopback(&config.Config); err != nil {
		return nil, err
	}

	rules, err := newNamespaceRules(config.LoopbackClientConfig)
	if err != nil {
		return nil, err
	}
	config.AdmissionControl = rules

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
	server := extensions.GenericAPIServer
	// The default lets an open watch delay a shutdown by a minute.
	server.ShutdownTimeout = 100 * time.Millisecond
	return server, errors.Join(listCustomGroups(extensions), installStoredKinds(server, *storage))
}

// serveOnLoopback gives the server a port, a certificate and one random token.
func serveOnLoopback(config *genericserver.Config) error {
	certPEM, keyPEM, err := certificate.Loopback()
	if err != nil {
		return err
	}
	serving, err := dynamiccertificates.NewStaticCertKeyContent("serving", certPEM, keyPEM)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	token := rand.Text()
	config.SecureServing = &genericserver.SecureServingInfo{Listener: listener, Cert: serving, HTTP2MaxStreamsPerConnection: 1000}
	config.ExternalAddress = listener.Addr().String()
	config.LoopbackClientConfig = &rest.Config{
		Host: "https://" + config.ExternalAddress, BearerToken: token, QPS: -1,
		TLSClientConfig: rest.TLSClientConfig{CAData: certPEM},
	}
	config.Authentication.Authenticator = authenticatorfactory.NewFromTokens(map[string]*user.DefaultInfo{
		token: {Name: "cplab", Groups: []string{user.SystemPrivilegedGroup}},
	}, nil)
	config.Authorization.Authorizer = authorizerfactory.NewAlwaysAllowAuthorizer()
	return nil
}
