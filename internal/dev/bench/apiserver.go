package main

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/keyutil"

	"github.com/cplab/cplab/internal/cluster/certificate"
)

// bareCluster times an etcd and a kube-apiserver, started together, until /readyz says yes. Their
// keys are made before the clock starts, and etcd does not sync its disk, as the lab's does not.
func (b *bench) bareCluster() (time.Duration, error) {
	dir, err := os.MkdirTemp(b.dir, "bare")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	trusted, err := writeKeys(dir)
	if err != nil {
		return 0, err
	}
	ports, err := freePorts(3)
	if err != nil {
		return 0, err
	}
	clients, peers := fmt.Sprint("http://127.0.0.1:", ports[0]), fmt.Sprint("http://127.0.0.1:", ports[1])
	servers := []*exec.Cmd{
		b.command(dir, filepath.Join(os.Getenv(assetsVariable), "etcd"), "--data-dir=etcd", "--unsafe-no-fsync",
			"--listen-client-urls="+clients, "--advertise-client-urls="+clients, "--listen-peer-urls="+peers),
		b.command(dir, filepath.Join(os.Getenv(assetsVariable), "kube-apiserver"), "--etcd-servers="+clients,
			"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", fmt.Sprint("--secure-port=", ports[2]),
			"--tls-cert-file=cert.pem", "--tls-private-key-file=key.pem", "--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem",
			"--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=10.96.0.0/16", "--authorization-mode=RBAC"),
	}
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
	defer client.CloseIdleConnections()
	began := time.Now()
	for _, server := range servers {
		if err := server.Start(); err != nil {
			return 0, err
		}
		defer end(server)
		// Started before etcd listens, the API server would sit out a back-off of a second.
		if err := b.poll(func() (bool, error) { return listens(ports[0]), nil }); err != nil {
			return 0, err
		}
	}
	err = b.poll(func() (bool, error) {
		response, err := client.Get(fmt.Sprintf("https://127.0.0.1:%d/readyz", ports[2]))
		if err != nil {
			return false, err
		}
		return response.StatusCode == http.StatusOK, response.Body.Close()
	})
	return time.Since(began), err
}

func listens(port int) bool {
	conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", port))
	return err == nil && conn.Close() == nil
}

func writeKeys(dir string) (*x509.CertPool, error) {
	serving, certPEM, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	key, err := keyutil.MarshalPrivateKeyToPEM(serving.PrivateKey)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(certPEM)
	return trusted, errors.Join(err, os.WriteFile(filepath.Join(dir, "cert.pem"), certPEM, 0o600),
		os.WriteFile(filepath.Join(dir, "key.pem"), key, 0o600))
}

func freePorts(count int) (ports []int, _ error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		ports = append(ports, listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
