package program

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/keyutil"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/cluster/certificate"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/engine"
)

// DefaultWebhookPort is controller-runtime's.
const DefaultWebhookPort = 9443

// Webhooks are the admission webhooks that a program serves. They need a local cluster.
type Webhooks struct {
	file            string
	configurations  []objects.Manifest
	certPEM, keyPEM []byte
}

// ReadWebhooks takes the webhook configurations from a file. It points each webhook that names a
// Service at a port of loopback, with a new certificate.
func ReadWebhooks(file engine.File, port uint16) (*Webhooks, error) {
	manifests, err := objects.Read(file.Path, file.Data)
	if err != nil {
		return nil, fault.Usage.Wrap(err)
	}
	w := &Webhooks{file: file.Path}
	pair, certPEM, err := certificate.Loopback()
	if err == nil {
		w.certPEM = certPEM
		w.keyPEM, err = keyutil.MarshalPrivateKeyToPEM(pair.PrivateKey)
	}
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	for _, manifest := range manifests {
		if kind := manifest.GroupVersionKind(); kind.Group == registration.GroupName && strings.HasSuffix(kind.Kind, "WebhookConfiguration") && w.redirect(manifest, port) {
			w.configurations = append(w.configurations, manifest)
		}
	}
	if len(w.configurations) == 0 {
		return nil, fault.Usage.Wrap(i18n.Errorf("%s has no webhook configuration that names a Service; kubebuilder's make manifests writes one to config/webhook/manifests.yaml", file.Path))
	}
	return w, nil
}

// redirect reports whether it changed anything. What is malformed is left for the server to refuse.
func (w *Webhooks) redirect(configuration objects.Manifest, port uint16) (changed bool) {
	webhooks, _ := configuration.Object["webhooks"].([]any)
	for _, entry := range webhooks {
		webhook, _ := entry.(map[string]any)
		if service, found, _ := unstructured.NestedMap(webhook, "clientConfig", "service"); found {
			path, _ := service["path"].(string)
			changed, webhook["clientConfig"] = true, map[string]any{
				"url": fmt.Sprintf("https://127.0.0.1:%d/%s", port, strings.TrimPrefix(path, "/")), "caBundle": base64.StdEncoding.EncodeToString(w.certPEM),
			}
		}
	}
	return changed
}

// installWebhooks registers the webhooks before the program's first start, and returns the
// variables that lead it to their certificate.
func (p *Part) installWebhooks(ctx context.Context) (env []string, err error) {
	w := p.options.Webhooks
	if w == nil {
		return nil, nil
	}
	first := p.temp == nil
	if first {
		if p.temp, err = rundir.Claim(""); err != nil {
			return nil, err
		}
	}
	// This is where controller-runtime looks, unless it is told otherwise.
	temp := filepath.Join(p.temp.Path, "tmp")
	certs := filepath.Join(temp, "k8s-webhook-server", "serving-certs")
	if env = []string{"TMPDIR=" + temp, "CPLAB_WEBHOOK_CERTS=" + certs}; !first {
		return env, nil
	}
	err = errors.Join(os.MkdirAll(certs, 0o700),
		os.WriteFile(filepath.Join(certs, "tls.crt"), w.certPEM, 0o600), os.WriteFile(filepath.Join(certs, "tls.key"), w.keyPEM, 0o600))
	if err != nil {
		return nil, fault.Environment.Wrap(err)
	}
	for _, c := range w.configurations {
		resource := registration.SchemeGroupVersion.WithResource(strings.ToLower(c.GetKind()) + "s")
		if _, err := p.client.Resource(resource).Apply(ctx, c.GetName(), c.Unstructured, metav1.ApplyOptions{FieldManager: objects.Manager, Force: true}); err != nil {
			return nil, textfile.Errorf(w.file, c.Line, "%w", err)
		}
	}
	return env, nil
}
