package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// This file is given. It speaks the protocol that project/controller describes.

// Registry is the client of a directory of gateways outside Kubernetes. Its calls may be repeated.
type Registry struct{ URL string }

// Put stores instance's entry.
func (r Registry) Put(ctx context.Context, instance *GatewayInstance) error {
	entry, _ := json.Marshal(map[string]string{ // strings always encode
		"instance": instance.Namespace + "/" + instance.Name,
		"uid":      string(instance.UID),
	})
	return r.do(ctx, http.MethodPut, instance, entry)
}

// Remove removes instance's entry. It succeeds too if there is none.
func (r Registry) Remove(ctx context.Context, instance *GatewayInstance) error {
	return r.do(ctx, http.MethodDelete, instance, nil)
}

func (r Registry) do(ctx context.Context, method string, instance *GatewayInstance, body []byte) error {
	// Named by UID, so that cleaning up cannot harm a later instance of the same name.
	request, err := http.NewRequestWithContext(ctx, method, r.URL+"/gateway-"+string(instance.UID), bytes.NewReader(body))
	var response *http.Response
	if err == nil {
		response, err = (&http.Client{Timeout: time.Minute}).Do(request)
	}
	if err != nil {
		return fmt.Errorf("reach the registry: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusMultipleChoices || method == http.MethodDelete && response.StatusCode == http.StatusNotFound {
		return nil
	}
	return fmt.Errorf("the registry answered %s with %s", method, response.Status)
}
