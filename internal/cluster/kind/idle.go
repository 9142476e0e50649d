package kind

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"strings"

	"sigs.k8s.io/kind/pkg/cluster/nodes"
	"sigs.k8s.io/kind/pkg/cluster/nodeutils"
	kindexec "sigs.k8s.io/kind/pkg/exec"
)

// The idle image lets a lesson's Pods run with no registry. It is the node's own sh
// and sleep, so that it can ignore whatever arguments a Pod gives it.
const (
	packIdleLayer = `{ echo /bin/sh; echo /bin/sleep; ldd /bin/sh /bin/sleep | grep -o '/[^ ]* (0x' | cut -d' ' -f1; } |
		sort -u | cut -c2- | tar -C / -chf - -T -`
	idleConfig = `{"os": "linux", "architecture": %q, "rootfs": {"type": "layers", "diff_ids": ["sha256:%x"]},
		"config": {"Entrypoint": ["/bin/sh", "-c", "trap exit TERM; /bin/sleep infinity & wait", "idle"]}}`
	idleManifest = `[{"Config": "config.json", "Layers": ["layer.tar"], "RepoTags": ["cplab.local/idle:1", "cplab.local/idle:2"]}]`
)

func loadIdleImage(ctx context.Context, node nodes.Node) error {
	layer, err := kindexec.Output(node.CommandContext(ctx, "sh", "-c", packIdleLayer))
	if err != nil {
		return err
	}
	architecture, err := kindexec.Output(node.CommandContext(ctx, "dpkg", "--print-architecture"))
	if err != nil {
		return err
	}
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for name, content := range map[string][]byte{
		"manifest.json": []byte(idleManifest),
		"config.json":   fmt.Appendf(nil, idleConfig, strings.TrimSpace(string(architecture)), sha256.Sum256(layer)),
		"layer.tar":     layer,
	} {
		if err := writer.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(content))}); err != nil {
			return err
		}
		if _, err := writer.Write(content); err != nil {
			return err
		}
	}
	if err := writer.Close(); err != nil {
		return err
	}
	return nodeutils.LoadImageArchive(node, &archive)
}
