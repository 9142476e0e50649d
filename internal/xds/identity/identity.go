// Package identity is a lab's certificate authority. Its keys are made afresh for
// each lab, and leave memory only for the private folder of an Envoy.
package identity

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
)

// Prefix begins every identity; a path such as finance/ledger follows it.
const Prefix = "spiffe://cplab/"

var validPath = regexp.MustCompile(`^[\w-][\w.-]*(/[\w-][\w.-]*)*$`)

// Authority issues the certificates of the xDS gate and of its clients.
type Authority struct {
	root tls.Certificate
	pool *x509.CertPool
}

// NewAuthority returns an authority that nothing else trusts.
func NewAuthority() (*Authority, error) {
	a := &Authority{pool: x509.NewCertPool()}
	root, err := a.issue(&x509.Certificate{
		Subject: pkix.Name{CommonName: "cplab"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	})
	if err != nil {
		return nil, err
	}
	a.root = root
	a.pool.AddCert(root.Leaf)
	return a, nil
}

// Server configures a loopback server that admits only this authority's clients.
func (a *Authority) Server() (*tls.Config, error) {
	certificate, err := a.issue(&x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	})
	return &tls.Config{Certificates: []tls.Certificate{certificate}, ClientCAs: a.pool, ClientAuth: tls.RequireAndVerifyClientCert}, err
}

// Client configures a client whose identity is Prefix followed by path.
func (a *Authority) Client(path string) (*tls.Config, error) {
	uri, err := url.Parse(Prefix + path)
	if err != nil || !validPath.MatchString(path) {
		return nil, fault.Usage.Wrap(i18n.Errorf("an identity is a path such as finance/ledger, not %q", path))
	}
	certificate, err := a.issue(&x509.Certificate{URIs: []*url.URL{uri}, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}})
	return &tls.Config{Certificates: []tls.Certificate{certificate}, RootCAs: a.pool}, err
}

// PEM writes out a configuration from Client, for another program.
func (a *Authority) PEM(client *tls.Config) (certificate, key, authority string, err error) {
	encode := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	own := client.Certificates[0]
	private, err := x509.MarshalPKCS8PrivateKey(own.PrivateKey)
	return encode("CERTIFICATE", own.Leaf.Raw), encode("PRIVATE KEY", private), encode("CERTIFICATE", a.root.Leaf.Raw), err
}

// issue signs template with the root's key, or with its own if there is no root yet.
func (a *Authority) issue(template *x509.Certificate) (tls.Certificate, error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader) // Envoy takes no Ed25519 key
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("make a key: %w", err)
	}
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().AddDate(1, 0, 0)
	issuer := a.root
	if issuer.Leaf == nil {
		issuer = tls.Certificate{Leaf: template, PrivateKey: private}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, private.Public(), issuer.PrivateKey)
	if err != nil {
		return tls.Certificate{}, fmt.Errorf("sign a certificate: %w", err)
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: private, Leaf: leaf}, err
}
