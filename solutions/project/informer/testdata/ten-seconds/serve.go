package main

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

// gracePeriod is less than the 30 s after which the kubelet follows SIGTERM with SIGKILL.
const gracePeriod = 10 * time.Second

// serve answers requests until ctx ends, and then waits for those that are under way.
func serve(ctx context.Context, address string, handler http.Handler) error {
	server := &http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	failed := make(chan error, 1)
	go func() { failed <- server.ListenAndServe() }()
	slog.Info("serving", "address", address)

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	slog.Info("shutting down")
	// ctx has ended, so a context derived from it in the usual way would allow no time at all.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), gracePeriod)
	defer cancel()
	return server.Shutdown(grace)
}
