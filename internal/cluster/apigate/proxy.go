package apigate

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// maxBody is the API server's own limit on a request.
const maxBody = 3 << 20

type exchangeKey struct{}

// ServeHTTP implements http.Handler.
func (g *Gate) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	actor, ok := g.authenticate(request)
	if !ok {
		refuse(w, apierrors.NewUnauthorized("this is not the running lab's token; run cplab env again"))
		return
	}
	if g.connect(actor); actor == Controller {
		g.noteAccess(request)
	}
	x := newExchange(actor, request)
	if x == nil { // discovery, OpenAPI, exec and the like
		if isProgram(actor, request) {
			request = request.WithContext(context.WithValue(request.Context(), askerKey{}, actor))
		}
		g.proxy.ServeHTTP(w, request)
		return
	}
	request = request.WithContext(context.WithValue(request.Context(), exchangeKey{}, x))
	request.Header.Set("Accept", jsonOnly(request.Header.Get("Accept")))
	if x.verb == "watch" {
		g.proxy.ServeHTTP(w, request)
		return
	}

	body, err := io.ReadAll(http.MaxBytesReader(w, request.Body, maxBody))
	if _, oversized := errors.AsType[*http.MaxBytesError](err); oversized {
		refuse(w, apierrors.NewRequestEntityTooLargeError(fmt.Sprintf("limit is %d", maxBody)))
		return
	} else if err != nil {
		refuse(w, apierrors.NewBadRequest("read the body: "+err.Error()))
		return
	}
	request.Body = io.NopCloser(bytes.NewReader(body))
	x.setBody(body, request.Header.Get("Content-Type"))

	if actor == Controller && g.hooks.Arriving != nil {
		g.hooks.Arriving(request)
	}
	status := g.admit(request.Context(), x)
	defer g.store.Update(func() {
		g.inFlight--
		g.recorded(x)
	})
	if status == 0 {
		if x.writes() {
			g.store.Locked(func() { g.writing = append(g.writing, x) })
		}
		g.proxy.ServeHTTP(w, request)
		return
	}
	event := x.event(status, nil)
	event.Injected = true
	event.Message = event.Message.Then(i18n.Say(" (injected by the lab)"))
	g.store.Record(func(emit state.Emit) {
		emit(event, x.detail(nil))
		g.activity.note(x, status, false)
		if x.writes() {
			write := x.newWrite(status)
			write.Refusal = state.RefusalInjected
			g.writeLog.add(write)
		}
		if x.program {
			g.conduct.fail(x, status, state.RefusalInjected)
		}
	})
	refuse(w, x.injected(status))
}

// jsonOnly keeps the JSON forms of an Accept header, such as kubectl's Table.
func jsonOnly(accept string) string {
	forms := slices.DeleteFunc(strings.Split(accept, ","), func(form string) bool { return !strings.Contains(form, runtime.ContentTypeJSON) })
	return strings.Join(append(forms, runtime.ContentTypeJSON), ",")
}

func refuse(w http.ResponseWriter, err *apierrors.StatusError) {
	w.Header().Set("Content-Type", runtime.ContentTypeJSON)
	w.WriteHeader(int(err.Status().Code))
	_, _ = w.Write(statusBody(err)) // the client may be gone
}

func statusBody(err *apierrors.StatusError) []byte {
	status := err.Status()
	status.TypeMeta = metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}
	body, _ := json.Marshal(status) // a Status always encodes
	return body
}

func (g *Gate) observeReply(response *http.Response) error {
	g.judgeReply(response)
	ctx := response.Request.Context()
	x, recorded := ctx.Value(exchangeKey{}).(*exchange)
	if !recorded {
		return nil
	}
	if !x.writes() {
		g.store.Locked(func() { g.activity.note(x, response.StatusCode, false) })
	}
	if x.verb == "watch" || x.verb == "list" {
		g.store.Emit(x.event(response.StatusCode, nil), nil)
		if x.verb == "watch" && response.StatusCode == http.StatusOK {
			response.Body = g.relayWatch(ctx, x, response.Body)
		}
		if x.verb == "list" && x.actor == Controller && x.custom() {
			return g.showList(ctx, x, response)
		}
		return nil
	}

	body, err := peekBody(response)
	if err != nil {
		return err
	}
	reply := decodeObject(body)
	event := x.event(response.StatusCode, reply)
	if !x.writes() {
		g.store.Emit(event, x.detail(body))
		if x.actor == Controller && reply != nil && response.StatusCode == http.StatusOK {
			g.hooks.Showing(ctx, x.resource, reply)
		}
		return nil
	}
	g.noteCreation(x, response.StatusCode)
	write := x.describe(response, body, reply)
	accepted := reply != nil && response.StatusCode < http.StatusMultipleChoices
	changed := x.changedFields(reply)
	g.store.Record(func(emit state.Emit) {
		emit(g.activity.withChanges(event, x, write), x.detail(body))
		g.activity.note(x, response.StatusCode, accepted && !x.dryRun && !write.NoOp)
		g.recorded(x)
		g.writeLog.add(write)
		if accepted {
			g.judgeWrite(x, write, reply, changed)
			g.writeLog.remember(x, reply)
			g.noteErasure(x, reply)
		}
	})
	if !accepted || x.dryRun {
		return nil
	}
	return g.takeEffect(ctx, x, reply)
}

// peekBody reads a reply's body, and leaves it there for the client.
func peekBody(response *http.Response) ([]byte, error) {
	body, err := io.ReadAll(response.Body)
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	return body, err
}

func (g *Gate) showList(ctx context.Context, x *exchange, response *http.Response) error {
	body, err := peekBody(response)
	if list := decodeObject(body); list != nil {
		for _, object := range items(list) {
			g.hooks.Showing(ctx, x.resource, object)
		}
	}
	return err
}

// items is empty for what is not a list, such as a Status or a Table.
func items(list *unstructured.Unstructured) (objects []*unstructured.Unstructured) {
	_ = list.EachListItem(func(item runtime.Object) error {
		objects = append(objects, item.(*unstructured.Unstructured))
		return nil
	})
	return objects
}

// takeEffect returns once the server and the lab both act on a write.
func (g *Gate) takeEffect(ctx context.Context, x *exchange, reply *unstructured.Unstructured) error {
	for _, object := range x.written(reply) {
		g.hooks.Written(ctx, x.resource, object, x.deletes())
	}
	if !x.redefines(reply) {
		return nil
	}
	resourceVersion, err := g.awaitCRDChange(ctx)
	if err == nil {
		g.hooks.Redefined(ctx, x.name, resourceVersion)
	}
	return err
}

func (g *Gate) recorded(x *exchange) {
	g.writing = slices.DeleteFunc(g.writing, func(write *exchange) bool { return write == x })
}

// written lists the objects that a successful write affected.
func (x *exchange) written(reply *unstructured.Unstructured) []*unstructured.Unstructured {
	switch {
	case reply.IsList():
		return items(reply)
	case reply.GetKind() == "Status": // all that a delete says of an object that is gone
		uid, _, _ := unstructured.NestedString(reply.Object, "details", "uid")
		gone := &unstructured.Unstructured{}
		gone.SetNamespace(x.namespace)
		gone.SetName(x.name)
		gone.SetUID(types.UID(uid))
		return []*unstructured.Unstructured{gone}
	default:
		return []*unstructured.Unstructured{reply}
	}
}
