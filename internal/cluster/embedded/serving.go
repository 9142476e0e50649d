package embedded

import (
	"crypto/rand"
	"crypto/tls"
	"log"
	"net"
	"net/http"
	"sync/atomic"

	"k8s.io/apiserver/pkg/authentication/authenticatorfactory"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/cluster/certificate"
)

// endpoint is the server's loopback port, with its certificate and its one random token.
type endpoint struct {
	listener net.Listener
	server   *http.Server
	client   *rest.Config
	// handler is dropped on close. net/http pools what points to its server, and would keep
	// all of the old API server in memory while the next lab starts.
	handler atomic.Pointer[http.Handler]
}

func openEndpoint() (*endpoint, error) {
	pair, certPEM, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return &endpoint{
		listener: listener,
		server: &http.Server{
			TLSConfig: &tls.Config{Certificates: []tls.Certificate{pair}},
			HTTP2:     &http.HTTP2Config{MaxConcurrentStreams: 1000},
			ErrorLog:  log.New(liblog.Writer, "API server: ", log.LstdFlags),
		},
		client: &rest.Config{
			Host: "https://" + listener.Addr().String(), BearerToken: rand.Text(), QPS: -1,
			DisableCompression: true, // it gains nothing on loopback, and costs the server a megabyte for each watch
			TLSClientConfig:    rest.TLSClientConfig{CAData: certPEM},
		},
	}, nil
}

func (e *endpoint) applyTo(config *genericserver.Config) {
	config.ExternalAddress, config.LoopbackClientConfig = e.listener.Addr().String(), rest.CopyConfig(e.client)
	config.Authentication.Authenticator = authenticatorfactory.NewFromTokens(map[string]*user.DefaultInfo{
		e.client.BearerToken: {Name: "cplab", Groups: []string{user.SystemPrivilegedGroup}},
	}, nil)
	config.Authorization.Authorizer = authorizerfactory.NewAlwaysAllowAuthorizer()
}

func (e *endpoint) serve(handler http.Handler) {
	e.handler.Store(&handler)
	e.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if handler := e.handler.Load(); handler != nil {
			(*handler).ServeHTTP(w, request)
		} else {
			http.Error(w, "the API server has stopped", http.StatusServiceUnavailable)
		}
	})
	go func() { _ = e.server.ServeTLS(e.listener, "", "") }() // returns on close
}

// close ends every connection, open watches included.
func (e *endpoint) close() {
	_ = e.server.Close()
	_ = e.listener.Close()
	e.handler.Store(nil)
}
