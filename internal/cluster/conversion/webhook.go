// Package conversion serves a CRD's conversion webhook, which the API server calls on loopback.
package conversion

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"encoding/json"
	"log"
	"net"
	"net/http"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/cluster/certificate"
	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// maxReview leaves room for a whole list, which the server sends in one request.
const maxReview = 32 << 20

// Func converts objects, and returns them in the same order.
type Func func(context.Context, wire.Conversion) ([]json.RawMessage, error)

// Webhook is a running server.
type Webhook struct {
	stanza apiextensionsv1.CustomResourceConversion // the spec.conversion that leads a CRD to it
	server *http.Server
}

// Start serves convert.
func Start(convert Func) (*Webhook, error) {
	serving, trusted, err := certificate.Loopback()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// The random path keeps out the machine's other users.
	path := "/" + rand.Text()
	mux := http.NewServeMux()
	mux.Handle("POST "+path, convert)
	w := &Webhook{
		stanza: apiextensionsv1.CustomResourceConversion{
			Strategy: apiextensionsv1.WebhookConverter,
			Webhook: &apiextensionsv1.WebhookConversion{
				ClientConfig:             &apiextensionsv1.WebhookClientConfig{URL: new("https://" + listener.Addr().String() + path), CABundle: trusted},
				ConversionReviewVersions: []string{apiextensionsv1.SchemeGroupVersion.Version},
			},
		},
		server: &http.Server{
			Handler: mux, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(liblog.Writer, "", log.LstdFlags),
			TLSConfig: &tls.Config{Certificates: []tls.Certificate{serving}, MinVersion: tls.VersionTLS12},
		},
	}
	go func() { _ = w.server.ServeTLS(listener, "", "") }() // returns on Close
	return w, nil
}

// Close stops the server.
func (w *Webhook) Close() { _ = w.server.Close() }

// ServeHTTP answers a ConversionReview.
func (convert Func) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	var review apiextensionsv1.ConversionReview
	if err := json.NewDecoder(http.MaxBytesReader(w, request.Body, maxReview)).Decode(&review); err != nil || review.Request == nil {
		http.Error(w, "the body is not a ConversionReview with a request", http.StatusBadRequest)
		return
	}
	wanted := wire.Conversion{APIVersion: review.Request.DesiredAPIVersion}
	for _, object := range review.Request.Objects {
		wanted.Objects = append(wanted.Objects, object.Raw)
	}
	response := &apiextensionsv1.ConversionResponse{UID: review.Request.UID, Result: metav1.Status{Status: metav1.StatusSuccess}}
	converted, err := convert(request.Context(), wanted)
	if err != nil {
		response.Result = metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
	}
	for _, object := range converted {
		response.ConvertedObjects = append(response.ConvertedObjects, runtime.RawExtension{Raw: object})
	}
	review.Request, review.Response = nil, response
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	_ = json.NewEncoder(w).Encode(review) // the server may be gone
}

// Connect makes the GatewayInstance CRD name the webhook.
func (w *Webhook) Connect(ctx context.Context, user *objects.Client) error {
	patch := state.JSONText(map[string]map[string]apiextensionsv1.CustomResourceConversion{"spec": {"conversion": w.stanza}})
	crds := user.In(objects.Kind{Resource: mirror.CRDs, ClusterScoped: true}, "")
	_, err := crds.Patch(ctx, crdName, types.MergePatchType, []byte(patch), metav1.PatchOptions{FieldManager: objects.Manager})
	return err
}
