// Package etcd is the database of a lab's API server, inside this process.
package etcd

import (
	"context"
	"errors"
	"net/url"
	"path/filepath"

	"go.etcd.io/etcd/server/v3/embed"
	"go.etcd.io/etcd/server/v3/storage/backend"
	"go.etcd.io/etcd/server/v3/storage/wal"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/liblog"
)

func init() {
	// By default each etcd takes 128 MB of disk and maps 10 GB at once. Both grow as needed.
	wal.SegmentSizeBytes, backend.InitialMmapSize = 1<<20, 1<<20
}

// Database is a one-member etcd that listens only on a socket.
type Database struct {
	URL string
	// Broken ends, with the cause, if etcd gives up.
	Broken context.Context

	dir       string
	server    *embed.Etcd
	breakDown context.CancelCauseFunc
}

// Start returns a database that is ready, with its data and its socket in dir.
func Start(dir string) (*Database, error) {
	socket := url.URL{Scheme: "unix", Path: filepath.Join(dir, "etcd.sock")}
	d := &Database{URL: socket.String(), dir: dir}
	d.Broken, d.breakDown = context.WithCancelCause(context.Background())

	config := embed.NewConfig()
	config.Dir = filepath.Join(dir, "etcd")
	config.ListenClientUrls = []url.URL{socket}
	config.AdvertiseClientUrls = []url.URL{socket}
	config.ListenPeerUrls = nil
	config.EnableGRPCGateway = false
	logs := zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.AddSync(liblog.Writer), zap.ErrorLevel)
	config.ZapLoggerBuilder = embed.NewZapLoggerBuilder(zap.New(logs, zap.WithFatalHook(d), zap.WithPanicHook(d)))
	// The data dies with the lab, and a lone member has nobody to wait for.
	config.UnsafeNoFsync = true
	config.SnapshotCatchUpEntries = 1
	config.TickMs, config.ElectionMs = 10, 50

	ready := make(chan struct{})
	go func() { // since OnWrite may never return to it
		var err error
		if d.server, err = embed.StartEtcd(config); err != nil {
			d.fail(err)
			return
		}
		select {
		case <-d.server.Server.ReadyNotify():
			d.server.Server.GoAttach(func() { trimHistory(d.server.Server) })
			close(ready)
		case <-d.server.Server.StopNotify():
			d.server.Close()
			d.fail(errors.New("it stopped while starting"))
		}
	}()
	select {
	case <-ready:
		return d, nil
	case <-d.Broken.Done():
		return nil, context.Cause(d.Broken)
	}
}

// OnWrite takes the place of the exit or the panic with which etcd meets a full disk or
// too little memory. Its caller is not prepared to go on, and so stays here for good.
func (d *Database) OnWrite(entry *zapcore.CheckedEntry, fields []zapcore.Field) {
	cause := errors.New(entry.Message)
	for _, field := range fields {
		if err, ok := field.Interface.(error); ok {
			cause = err
		}
	}
	d.fail(cause)
	select {}
}

func (d *Database) fail(cause error) {
	d.breakDown(i18n.Errorf("the lab's cluster cannot keep its data in %s: %w; free some space or memory, or set TMPDIR to a larger disk", d.dir, cause))
}

// Close does not wait for an etcd that has broken down, which would never stop.
func (d *Database) Close() {
	closed := make(chan struct{})
	go func() {
		d.server.Close()
		close(closed)
	}()
	select {
	case <-closed:
	case <-d.Broken.Done():
	}
}
