package control

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"path/filepath"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/model/page"
	"github.com/cplab/cplab/internal/model/state"
)

// Client is a Lab in another process.
type Client struct{ http *http.Client }

// Dial returns the lab at a workspace's server, as Claim names it. If none is
// running, each call fails with a fault.Environment error.
func Dial(workspace string) (*Client, error) {
	root, err := rundir.Root()
	if err != nil {
		return nil, err
	}
	socket := filepath.Join(root, postName(workspace), socketName)
	return &Client{http: &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return (&net.Dialer{}).DialContext(ctx, "unix", socket)
		},
	}}}, nil
}

// State implements Lab.
func (c *Client) State(ctx context.Context, seen int64) (*state.State, error) {
	return call[*state.State](ctx, c, "state", seen)
}

// Do implements Lab.
func (c *Client) Do(ctx context.Context, command Command) (string, error) {
	return call[string](ctx, c, "do", command)
}

// Complete implements Lab.
func (c *Client) Complete(ctx context.Context, command Command) ([]string, error) {
	return call[[]string](ctx, c, "complete", command)
}

// Detail implements Lab.
func (c *Client) Detail(ctx context.Context, seq int64) (string, error) {
	return call[string](ctx, c, "detail", seq)
}

// Env implements Lab.
func (c *Client) Env(ctx context.Context) (Env, error) { return call[Env](ctx, c, "env", struct{}{}) }

// Page returns the page that the lab's lesson is at, or an empty one if it has no lesson.
func (c *Client) Page(ctx context.Context) (page.Page, error) {
	return call[page.Page](ctx, c, "page", struct{}{})
}

func call[R, P any](ctx context.Context, c *Client, method string, params P) (R, error) {
	var answer reply[R]
	body, err := json.Marshal(params)
	if err != nil {
		return answer.Result, err
	}
	// The lab would hang up before all of it was sent, which looks as if none were running.
	if len(body) > maxRequest {
		return answer.Result, oversizedError()
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://lab/"+method, bytes.NewReader(body))
	if err != nil {
		return answer.Result, err
	}
	response, err := c.http.Do(request)
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	switch {
	case ctx.Err() != nil:
		return answer.Result, context.Cause(ctx)
	case err != nil:
		return answer.Result, fault.Environment.Wrap(i18n.Errorf("no lab is running here; start one in another terminal with cplab up or cplab learn"))
	case answer.Error != "":
		return answer.Result, answer.Kind.Wrap(errors.New(answer.Error))
	}
	return answer.Result, nil
}
