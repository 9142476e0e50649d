// Package apigate is the TLS proxy through which every actor reaches the API
// server. It knows each actor by a token of its own, records what passes, and
// can hold or fail a request, which makes a race a script.
package apigate

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"time"

	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/cluster/certificate"
	"github.com/cplab/cplab/internal/cluster/rbac"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// The actors.
const (
	User       = "user"       // lab commands
	Kubectl    = "kubectl"    // whoever has the kubeconfig
	Controller = "controller" // the code under study
)

// Actors lists the actors.
var Actors = []string{User, Kubectl, Controller}

// Hooks keep the rest of the lab in step with the gate. They may block.
type Hooks struct {
	// Arriving, unless it is nil, is called before a request of the controller's is recorded.
	Arriving func(*http.Request)
	// Written is shown each successful write before its writer is.
	Written func(ctx context.Context, resource schema.GroupResource, reply *unstructured.Unstructured, deleted bool)
	// Showing is shown an object before the controller is: by a get, a watch event, or a list of a custom kind.
	Showing func(ctx context.Context, resource schema.GroupResource, object *unstructured.Unstructured)
	// Redefined is told of a changed CRD once the server enforces it,
	// which was so by the given resourceVersion.
	Redefined func(ctx context.Context, name, resourceVersion string)
}

// Gate is a running proxy. The store's lock guards the fields below server.
type Gate struct {
	// Faults sees the controller's requests that no rule takes.
	Faults schedule.Injector

	store  *state.Store
	hooks  Hooks
	url    string
	ca     []byte
	tokens map[string]string // by actor
	crds   crdclient.CustomResourceDefinitionInterface
	proxy  *httputil.ReverseProxy
	server *http.Server

	rules    []*state.Rule
	held     []*heldRequest
	inFlight int            // requests that are neither watches nor held
	writing  []*exchange    // writes that the server has, and the timeline does not yet
	writes   map[string]int // by actor
	rewrites map[string]int // by object, the controller's writes since Mark
	webhook  []state.WebhookRule
	writeLog writeLog
	conduct  conduct
	erased   *Erasure
	watches  watchSet
	activity activity
	accesses map[rbac.Request]bool
}

// Start starts a gate in front of the server that upstream describes.
func Start(store *state.Store, upstream *rest.Config, hooks Hooks) (*Gate, error) {
	target, err := url.Parse(upstream.Host)
	if err != nil {
		return nil, err
	}
	upstream = rest.CopyConfig(upstream)
	upstream.DisableCompression = true // the gate reads the replies
	transport, err := rest.TransportFor(upstream)
	if err != nil {
		return nil, err
	}
	extensions, err := crdclient.NewForConfig(upstream)
	if err != nil {
		return nil, err
	}
	pair, certPEM, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}

	g := &Gate{
		store: store, hooks: hooks, url: "https://" + listener.Addr().String(), ca: certPEM,
		tokens: map[string]string{}, writes: map[string]int{}, rewrites: map[string]int{},
		crds: extensions.CustomResourceDefinitions(), writeLog: newWriteLog(), conduct: newConduct(), accesses: map[rbac.Request]bool{},
	}
	for _, actor := range Actors {
		g.tokens[actor] = rand.Text()
	}
	errorLog := log.New(liblog.Writer, "API gate: ", log.LstdFlags)
	g.proxy = &httputil.ReverseProxy{
		Transport: upstreamTransport{gate: g, server: transport}, FlushInterval: -1, ErrorLog: errorLog, ModifyResponse: g.modifyReply,
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) {
			refuse(w, apierrors.NewServiceUnavailable("the lab's API gate: "+err.Error()))
		},
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Authorization")
			r.Out.Header.Del("Accept-Encoding")
		},
	}
	g.server = &http.Server{
		Handler: g, ErrorLog: errorLog, ReadHeaderTimeout: time.Minute,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12},
	}
	go func() { _ = g.server.ServeTLS(listener, "", "") }() // returns on Close
	return g, nil
}

// Close stops the gate, and drops whatever it holds.
func (g *Gate) Close() { _ = g.server.Close() }

// Config reaches the API server through the gate, as actor.
func (g *Gate) Config(actor string) *rest.Config {
	return &rest.Config{Host: g.url, BearerToken: g.tokens[actor], QPS: -1, TLSClientConfig: rest.TLSClientConfig{CAData: g.ca}}
}

// WriteKubeconfig writes a kubeconfig for the actor Kubectl, which only this user can read.
func (g *Gate) WriteKubeconfig(path string) error {
	return clientcmd.WriteToFile(g.kubeconfig(Kubectl), path)
}

// Kubeconfig returns the text of a kubeconfig for an actor.
func (g *Gate) Kubeconfig(actor string) ([]byte, error) { return clientcmd.Write(g.kubeconfig(actor)) }

func (g *Gate) kubeconfig(actor string) clientcmdapi.Config {
	const name = "cplab"
	return clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: g.url, CertificateAuthorityData: g.ca}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: g.tokens[actor]}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name, Namespace: "default"}},
		CurrentContext: name,
	}
}

func (g *Gate) authenticate(request *http.Request) (actor string, ok bool) {
	presented := strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer ")
	for actor, token := range g.tokens {
		if subtle.ConstantTimeCompare([]byte(presented), []byte(token)) == 1 {
			return actor, true
		}
	}
	return "", false
}

// Fill writes the API share of the state.
func (g *Gate) Fill(s *state.State) {
	s.API.Writes, s.API.Webhook = maps.Clone(g.writes), shownRules(g.webhook)
	g.writeLog.fill(&s.API)
	s.API.Conduct = g.conduct.describe()
	for _, rule := range g.rules {
		s.API.Rules = append(s.API.Rules, *rule)
	}
	for _, held := range g.held {
		s.API.Held = append(s.API.Held, held.Held)
	}
}

// loopWrites is how often a controller may write one object after one command
// before the lab stops waiting for it to finish.
const loopWrites = 25

// The caller of each method below holds the store's lock.

// Mark starts counting towards Looping afresh.
func (g *Gate) Mark() {
	clear(g.rewrites)
	clear(g.activity.rewrites)
}

// Looping reports whether the controller keeps writing one object.
func (g *Gate) Looping() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(g.rewrites)), func(writes int) bool { return writes > loopWrites })
}

// InFlight counts the requests that are on their way and not held.
func (g *Gate) InFlight() int { return g.inFlight }

// Holds reports whether a request of actor's is being held.
func (g *Gate) Holds(actor string) bool {
	return slices.ContainsFunc(g.held, func(held *heldRequest) bool { return held.Actor == actor })
}
