package apigate

import (
	"bytes"
	"io"
	"net/http"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// modifyReply records the server's reply, and then holds or loses it if a rule says so.
func (g *Gate) modifyReply(response *http.Response) error {
	ctx := response.Request.Context()
	x, recorded := ctx.Value(exchangeKey{}).(*exchange)
	if err := g.observeReply(response); err != nil || !recorded || x.replyRule == nil {
		return err
	}
	if status := x.replyRule.Status; status != 0 {
		event := x.newEvent("lost", nil, i18n.Say("  the reply is lost, and the lab answers %s", strconv.Itoa(status)))
		event.Status, event.Failed, event.Injected = status, true, true
		g.store.Emit(event, nil)
		_ = response.Body.Close()
		body := statusBody(x.injected(status))
		response.StatusCode, response.Header = status, http.Header{"Content-Type": {runtime.ContentTypeJSON}}
		response.Body, response.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
		return nil
	}
	var held *heldRequest
	g.store.Record(func(emit state.Emit) {
		g.inFlight--
		held = g.hold(x)
		emit(x.newEvent("held", nil, i18n.Say("  its reply is held")), nil)
	})
	g.awaitRelease(ctx, held)
	return nil
}

func (x *exchange) injected(status int) *apierrors.StatusError {
	return apierrors.NewGenericServerResponse(status, x.method, x.resource, x.name, state.RefusalInjected, 0, false)
}
