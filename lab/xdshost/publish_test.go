package xdshost

import "testing"

func TestDefaultVersionIsNotOneThatWasGiven(t *testing.T) {
	plane := &controlPlane{}
	plane.hooks.Version = plane.counter.next
	for _, c := range []struct{ given, next string }{{"v1", "v2"}, {"v7", "v8"}, {"v3", "v9"}, {"40", "v10"}, {"v2-canary", "v11"}} {
		if _, err := plane.version(&c.given, nil); err != nil {
			t.Fatal(err)
		}
		if got, err := plane.version(nil, nil); err != nil || got != c.next {
			t.Errorf("after %s the version is %q, %v; want %s", c.given, got, err, c.next)
		}
	}
}
