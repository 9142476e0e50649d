package local

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"

	"github.com/cplab/cplab/internal/cluster/certificate"
)

const (
	certFile       = "server.crt"
	keyFile        = "server.key" // which signs service accounts' tokens too
	tokenFile      = "tokens.csv"
	kubeconfigFile = "controllers.kubeconfig"
)

// writeCredentials makes the server's certificate and its one random token, for this user's eyes only.
func writeCredentials(dir, server string) (*rest.Config, error) {
	pair, certPEM, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(pair.PrivateKey)
	if err != nil {
		return nil, err
	}
	const name = "cplab"
	token := rand.Text()
	kubeconfig, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: server, CertificateAuthorityData: certPEM}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		CurrentContext: name,
	})
	if err != nil {
		return nil, err
	}
	for file, content := range map[string][]byte{
		certFile: certPEM, keyFile: keyPEM, kubeconfigFile: kubeconfig, tokenFile: []byte(token + ",cplab,cplab,system:masters\n"),
	} {
		if err := os.WriteFile(filepath.Join(dir, file), content, 0o600); err != nil {
			return nil, err
		}
	}
	return &rest.Config{
		Host: server, BearerToken: token, QPS: -1, DisableCompression: true,
		WarningHandler: rest.NoWarnings{}, TLSClientConfig: rest.TLSClientConfig{CAData: certPEM},
	}, nil
}
