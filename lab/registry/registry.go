// Package registry is the client of a directory of gateways that lives outside
// Kubernetes, as DNS or a cloud's load balancers do. No owner reference reaches
// it and no watch reports on it, so a controller must clean up there itself.
package registry

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// Entry is what the registry holds under a name.
type Entry struct {
	// Instance is the namespace/name of the GatewayInstance that it stands for.
	Instance string `json:"instance"`
	UID      string `json:"uid"`
}

// Client talks to a registry. It is safe for concurrent use.
type Client struct {
	// Transport carries its requests. If it is nil, http.DefaultTransport does.
	Transport http.RoundTripper

	url string
}

// NewClient returns a Client for the registry at baseURL.
func NewClient(baseURL string) *Client { return &Client{url: baseURL} }

// Get returns the entry under name, and whether there is one.
func (c *Client) Get(ctx context.Context, name string) (entry Entry, found bool, err error) {
	body, found, err := c.do(ctx, http.MethodGet, name, nil)
	if err != nil || !found {
		return Entry{}, false, err
	}
	if err := json.Unmarshal(body, &entry); err != nil {
		return Entry{}, false, fmt.Errorf("decode registration %s: %w", name, err)
	}
	return entry, true, nil
}

// Put stores entry under name, in place of whatever was there.
func (c *Client) Put(ctx context.Context, name string, entry Entry) error {
	body, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	_, found, err := c.do(ctx, http.MethodPut, name, body)
	if err == nil && !found {
		return fmt.Errorf("the registry has no place for the name %q", name)
	}
	return err
}

// Remove asks for name to be removed; that it has no entry is no error. Once it
// returns nil the registry will remove the name, but it may do so later.
func (c *Client) Remove(ctx context.Context, name string) error {
	_, _, err := c.do(ctx, http.MethodDelete, name, nil)
	return err
}

func (c *Client) do(ctx context.Context, method, name string, body []byte) (reply []byte, found bool, err error) {
	request, err := http.NewRequestWithContext(ctx, method, c.url+"/"+url.PathEscape(name), bytes.NewReader(body))
	if err != nil {
		return nil, false, err
	}
	response, err := (&http.Client{Transport: c.Transport}).Do(request)
	if err != nil {
		return nil, false, err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest && response.StatusCode != http.StatusNotFound {
		return nil, false, fmt.Errorf("%s registration %s: %s", method, name, response.Status)
	}
	reply, err = io.ReadAll(response.Body)
	return reply, response.StatusCode != http.StatusNotFound, err
}
