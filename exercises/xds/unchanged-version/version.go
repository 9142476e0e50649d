// Task: a client that is already connected never hears of new endpoints. Change
// Version so that every change to the resources reaches it.
//
// 任务：已经连上的客户端永远收不到新的端点。请修改 Version，让资源的每一次变化都能到达它。

package exercise

import "github.com/cplab/cplab/lab/xdshost"

// release is the name of the release that this control plane was built from.
const release = "release-17"

// Version names a snapshot that is about to be published. resources holds all of
// its content, by type URL. Calls never overlap.
func Version(resources xdshost.Resources) (string, error) {
	return release, nil
}
