package embedded

import (
	"fmt"
	"net/url"
	"path/filepath"

	"go.etcd.io/etcd/server/v3/embed"
	"go.uber.org/zap"
)

// startEtcd starts a one-member etcd that listens only on a socket in dir, and
// returns that socket's URL.
func startEtcd(dir string) (*embed.Etcd, string, error) {
	socket := url.URL{Scheme: "unix", Path: filepath.Join(dir, "etcd.sock")}
	config := embed.NewConfig()
	config.Dir = filepath.Join(dir, "etcd")
	config.ListenClientUrls = []url.URL{socket}
	config.AdvertiseClientUrls = []url.URL{socket}
	config.ListenPeerUrls = nil
	config.EnableGRPCGateway = false
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.NewNop())
	// The data dies with the lab, and a lone member has nobody to wait for.
	config.UnsafeNoFsync = true
	config.SnapshotCatchUpEntries = 1
	config.TickMs, config.ElectionMs = 10, 50

	etcd, err := embed.StartEtcd(config)
	if err != nil {
		return nil, "", fmt.Errorf("start etcd: %w", err)
	}
	select {
	case <-etcd.Server.ReadyNotify():
		etcd.Server.GoAttach(func() { trimHistory(etcd.Server) })
		return etcd, socket.String(), nil
	case <-etcd.Server.StopNotify():
		etcd.Close()
		return nil, "", fmt.Errorf("etcd stopped while starting in %s; is the disk full?", dir)
	}
}
