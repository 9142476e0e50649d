package embedded

import (
	"os"
	"testing"
)

func BenchmarkStartAndClose(b *testing.B) {
	for b.Loop() {
		// The path of a socket must be short.
		dir, err := os.MkdirTemp("/tmp", "cpl")
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _ = os.RemoveAll(dir) })
		cluster, err := Start(dir)
		if err != nil {
			b.Fatal(err)
		}
		cluster.Close()
	}
}
