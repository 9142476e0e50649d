package embedded

import (
	"crypto/rand"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"

	"k8s.io/apiserver/pkg/authentication/authenticatorfactory"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizerfactory"
	genericserver "k8s.io/apiserver/pkg/server"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/cluster/certificate"
)

// door is the server's loopback port, with its certificate and its one random token.
type door struct {
	listener net.Listener
	server   *http.Server
	client   *rest.Config
}

func openDoor() (*door, error) {
	pair, certPEM, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	return &door{
		listener: listener,
		server: &http.Server{
			TLSConfig: &tls.Config{Certificates: []tls.Certificate{pair}},
			HTTP2:     &http.HTTP2Config{MaxConcurrentStreams: 1000},
			ErrorLog:  log.New(io.Discard, "", 0),
		},
		client: &rest.Config{
			Host: "https://" + listener.Addr().String(), BearerToken: rand.Text(), QPS: -1,
			TLSClientConfig: rest.TLSClientConfig{CAData: certPEM},
		},
	}, nil
}

func (d *door) applyTo(config *genericserver.Config) {
	config.ExternalAddress, config.LoopbackClientConfig = d.listener.Addr().String(), rest.CopyConfig(d.client)
	config.Authentication.Authenticator = authenticatorfactory.NewFromTokens(map[string]*user.DefaultInfo{
		d.client.BearerToken: {Name: "cplab", Groups: []string{user.SystemPrivilegedGroup}},
	}, nil)
	config.Authorization.Authorizer = authorizerfactory.NewAlwaysAllowAuthorizer()
}

func (d *door) serve(handler http.Handler) {
	d.server.Handler = handler
	go func() { _ = d.server.ServeTLS(d.listener, "", "") }() // returns on close
}

// close ends every connection, open watches included.
func (d *door) close() {
	_ = d.server.Close()
	_ = d.listener.Close()
}
