package cluster

import (
	"math"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestRepeatLengthensTextsWithinALimit(t *testing.T) {
	const refused = ""
	for times, want := range map[int]string{1: "ab", 3: "ababab", 0: refused, -1: refused, 1<<20 + 1: refused, math.MaxInt: refused} {
		spec := map[string]any{"message": "ab", "replicas": int64(2)}
		err := repeatTexts(&unstructured.Unstructured{Object: map[string]any{"spec": spec}}, times)
		if (err != nil) != (want == refused) || err == nil && spec["message"] != want || spec["replicas"] != int64(2) {
			t.Errorf("%d times gives %.40v, with the error %v", times, spec, err)
		}
	}
}
