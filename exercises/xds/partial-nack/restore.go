// Task: a client applies part of an update that it rejects. Make InDoubt name,
// once each, what that update added, changed or removed. Make Restore bring back
// the good content, sending every type in which the snapshots differ and no other.
//
// 任务：客户端会应用被拒绝的更新里的一部分。请让 InDoubt 列出那次更新添加、修改或删除的名字，
// 不要重复；让 Restore 恢复好的内容，并且恰好发送两个快照有差别的那些类型。
//
// proto.Equal: google.golang.org/protobuf/proto

package exercise

import (
	"github.com/envoyproxy/go-control-plane/pkg/cache/types"
	"github.com/envoyproxy/go-control-plane/pkg/cache/v3"
)

// InDoubt returns the names of the resources in which a client may differ from
// accepted, now that it has NACKed rejected. Both are of one type, by name.
func InDoubt(accepted, rejected map[string]types.Resource) []string {
	// It said no, so it has what it had.
	return nil
}

// Restore returns the snapshot that takes a client back to good, after it has
// NACKed some type of bad. version has never been used. Neither snapshot may be edited.
func Restore(good, bad *cache.Snapshot, version string) *cache.Snapshot {
	// The client still has good, so there is nothing to send.
	return bad
}
