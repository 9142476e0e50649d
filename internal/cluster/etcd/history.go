package etcd

import (
	"context"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"go.etcd.io/etcd/server/v3/etcdserver"
)

const (
	// keptRevisions is more than a lesson writes, so a watch resumes however long the
	// learner has been reading. etcd's own compactors go by age or by count, not by both.
	keptRevisions = 500
	// keptFor lets a watch catch up with a burst of writes.
	keptFor = time.Minute
)

// trimHistory discards what is both old and far behind, until the server stops.
func trimHistory(server *etcdserver.EtcdServer) {
	var earlier, trimmed int64
	for tick := time.Tick(keptFor); ; {
		select {
		case <-tick:
		case <-server.StoppingNotify():
			return
		}
		latest := server.KV().Rev()
		if to := min(earlier, latest-keptRevisions); to > trimmed {
			// If this fails, the next one covers it.
			_, _ = server.Compact(context.Background(), &etcdserverpb.CompactionRequest{Revision: to})
			trimmed = to
		}
		earlier = latest
	}
}
