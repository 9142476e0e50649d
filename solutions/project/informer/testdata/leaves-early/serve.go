package main

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

// gracePeriod is less than the 30 s after which the kubelet follows SIGTERM with SIGKILL.
const gracePeriod = 25 * time.Second

// serve answers requests until ctx ends, and then waits for those that are under way.
func serve(ctx context.Context, address string, handler http.Handler) error {
	server := &http.Server{Addr: address, Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	go func() {
		<-ctx.Done()
		slog.Info("shutting down")
		_ = server.Shutdown(context.Background())
	}()
	if err := server.ListenAndServe(); err != http.ErrServerClosed {
		return err
	}
	return nil
}
