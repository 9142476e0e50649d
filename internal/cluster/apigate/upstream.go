package apigate

import (
	"bytes"
	"io"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/model/state"
)

// patchAttempts bounds how often a mutated patch is redone because the object moved.
const patchAttempts = 10

// upstreamTransport is the gate's side of the wire to the server. Around a write it
// reads the object as it was, and plays the webhook.
type upstreamTransport struct {
	gate   *Gate
	server http.RoundTripper
}

// RoundTrip implements http.RoundTripper.
func (u upstreamTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	x, recorded := request.Context().Value(exchangeKey{}).(*exchange)
	if !recorded || !x.writes() || x.deletes() {
		return u.server.RoundTrip(request)
	}
	if x.verb != "create" {
		read := rewrite(request, http.MethodGet, "", nil)
		read.URL.RawQuery = ""
		x.before = u.fetch(read)
	}
	rules := u.gate.webhookFor(x)
	if len(rules) == 0 {
		return u.server.RoundTrip(request)
	}

	body, contentType := x.body, x.contentType
	if fields := x.fields(); fields != nil {
		mutate := rules.mutate
		if contentType == string(types.MergePatchType) {
			mutate = rules.mutateMergePatch
		}
		x.admitted, body = mutate(fields), []byte(state.JSONText(fields))
	}
	if x.verb == "patch" {
		return u.patch(request, x, rules, body)
	}
	if len(x.admitted) > 0 {
		request = rewrite(request, request.Method, runtime.ContentTypeJSON, body)
	}
	return u.server.RoundTrip(request)
}

// patch shows the webhook the result of a patch, as the server would. A dry run
// gives that result, and if the webhook changes it, it is stored by an update.
func (u upstreamTransport) patch(request *http.Request, x *exchange, rules webhook, body []byte) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		trial := rewrite(request, http.MethodPatch, x.contentType, body)
		query := trial.URL.Query()
		query.Set("dryRun", metav1.DryRunAll)
		trial.URL.RawQuery = query.Encode()

		var changed []string
		result := u.fetch(trial)
		if result != nil {
			changed = rules.mutate(result.Object)
		}
		if len(changed) == 0 {
			return u.server.RoundTrip(rewrite(request, http.MethodPatch, x.contentType, body))
		}
		x.admitted = append(x.admitted, changed...)
		response, err := u.server.RoundTrip(rewrite(request, http.MethodPut, runtime.ContentTypeJSON, []byte(state.JSONText(result.Object))))
		if err != nil || response.StatusCode != http.StatusConflict || attempt == patchAttempts {
			return response, err
		}
		_ = response.Body.Close()
	}
}

// fetch returns the existing object that a request is answered with, or nil. The
// actor's own request follows, and reports whatever is wrong.
func (u upstreamTransport) fetch(request *http.Request) *unstructured.Unstructured {
	request.Header.Set("Accept", runtime.ContentTypeJSON)
	response, err := u.server.RoundTrip(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		return nil
	}
	return decodeObject(body)
}

func rewrite(request *http.Request, method, contentType string, body []byte) *http.Request {
	rewritten := request.Clone(request.Context())
	rewritten.Method, rewritten.Body, rewritten.ContentLength, rewritten.TransferEncoding = method, nil, int64(len(body)), nil
	if len(body) > 0 {
		rewritten.Body = io.NopCloser(bytes.NewReader(body))
		rewritten.Header.Set("Content-Type", contentType)
	}
	return rewritten
}
