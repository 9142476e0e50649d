package explore

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// cluster reads lines of KEY BODY. Each object is at generation 2, and a ConfigMap
// whose name begins with own or orphan has the owner kettle/blue.
func cluster(t *testing.T, text string) map[string]state.Object {
	t.Helper()
	objects := map[string]state.Object{}
	for line := range strings.Lines(text) {
		key, source, _ := strings.Cut(strings.TrimSpace(line), " ")
		var fields map[string]any
		if err := yaml.Unmarshal([]byte(source), &fields); err != nil {
			t.Fatal(err)
		}
		object := state.Object{Name: key[strings.Index(key, "/")+1:], Generation: 2}
		if object.Body, _ = structpb.NewStruct(fields); strings.HasPrefix(object.Name, "own") {
			object.Owners = []state.Owner{{Status: state.OwnerFound, Key: "kettle/blue"}}
		} else if strings.HasPrefix(object.Name, "orphan") {
			object.Owners = []state.Owner{{Status: state.OwnerGone}}
		}
		objects[key] = object
	}
	return objects
}

func rest(t *testing.T, text string) checkpoint {
	t.Helper()
	objects := cluster(t, text)
	return checkpoint{objects: objects, facts: factsOf(objects, state.Registry{})}
}

func TestWhatCountsAsAnotherState(t *testing.T) {
	const generated = " {metadata: {generateName: cup-}}\n"
	for _, test := range []struct{ name, first, second, got, want string }{
		{"a value", "cm/a {data: {x: 1}}", "", "cm/a {data: {x: 2}}", "cm/a data.x"},
		{"a field more", "cm/a {}", "", "cm/a {data: {x: 2}}", "cm/a data.x"},
		{"an object more", "cm/a {}", "", "cm/a {}\ncm/b {data: {x: 2}}", "cm/b "},
		{"times", "cm/a {at: 'since 2026-01-01T00:00:00Z'}", "", "cm/a {at: 'since 2026-01-01T00:00:07.5Z'}", ""},
		{"order", "cm/a {c: [{type: A, s: 1}, {type: B}], l: [p, q]}", "", "cm/a {c: [{type: B}, {type: A, s: 1}], l: [q, p]}", ""},
		{"noise", "cm/a {x: 1, z: 1}", "cm/a {x: 2, z: 1}", "cm/a {x: 3, z: 2}", "cm/a z"},
		{"generated names", "cm/cup-a" + generated, "", "cm/cup-b" + generated, ""},
		{"a duplicate", "cm/cup-a" + generated, "", "cm/cup-b" + generated + "cm/cup-c" + generated, "cm/cup-* "},
		{"made-up names", "cm/a {x: 1}", "cm/b {x: 1}", "cm/c {x: 1}", ""},
		{"a duplicate with a made-up name", "cm/a {}", "cm/b {}", "cm/c {}\ncm/d {}", "cm/* "},
		{"garbage, Leases and Events", "cm/a {}", "", "cm/a {}\ncm/orphan {}\nlease/l {}\nevent/e {}", ""},
		{"ignored", "kettle/a {status: {boils: 1, boilsOver: 1}}", "", "kettle/a {status: {boils: 2, boilsOver: 2}}", "kettle/a status.boilsOver"},
	} {
		if test.second == "" {
			test.second = test.first
		}
		r := newReference([]checkpoint{rest(t, test.first)}, []checkpoint{rest(t, test.second)}, []string{"Kettle.status.boils"})
		var facts []string
		for _, d := range r.differences(0, rest(t, test.got).facts) {
			facts = append(facts, d.Fact)
		}
		if got := strings.Join(facts, ", "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestOnlyALastWordComesTooEarly(t *testing.T) {
	const (
		ready       = "{observedGeneration: 2, conditions: [{type: Ready, status: 'True', observedGeneration: 2}]}"
		unavailable = "{observedGeneration: 2, conditions: [{type: Ready, status: 'False'}]}"
	)
	for _, test := range []struct {
		name, final, passing, child string
		early                       bool
	}{
		{"ready", ready, ready, "own", true},
		{"a bare generation", "{observedGeneration: 2}", "{observedGeneration: 2}", "blue-config", true},
		{"behind", "{observedGeneration: 2}", "{observedGeneration: 1}", "own", false},
		{"another's object", ready, ready, "shelf", false},
		{"it says that it is not ready", ready, unavailable, "own", false},
		{"it is never ready", unavailable, unavailable, "own", false},
		{"its condition is of the last generation", ready, strings.Replace(ready, "2}]", "1}]", 1), "own", false},
		{"it says that it is at work", "{observedGeneration: 2}", "{observedGeneration: 2, step: filling}", "own", false},
	} {
		lab := func(status, litres string) string {
			return "kettle/blue {status: " + status + "}\nconfigmap/" + test.child + " {litres: " + litres + "}"
		}
		final := rest(t, lab(test.final, "2"))
		final.Writes = []schedule.Write{{Key: "kettle/blue", Changed: true}, {Key: "configmap/" + test.child, Changed: true}}
		steps := []checkpoint{rest(t, ""), final}
		r := newReference(steps, slices.Clone(steps), nil)
		if key, _ := r.earlyClaim(1, cluster(t, lab(test.passing, "1"))); (key != "") != test.early {
			t.Errorf("%s: got %q", test.name, key)
		}
		if key, _ := r.earlyClaim(1, final.objects); key != "" {
			t.Errorf("%s: the final state is itself early", test.name)
		}
	}
}

func TestAStatusThatIsAllTheWork(t *testing.T) {
	kettle := func(litres, status string) string {
		return "kettle/blue {spec: {litres: " + litres + "}, status: " + status + "}"
	}
	before, final := rest(t, kettle("1", "{filled: 1}")), rest(t, kettle("2", "{observedGeneration: 2, filled: 2}"))
	before.objects["kettle/blue"], final.Writes = state.Object{Generation: 1}, []schedule.Write{{Key: "kettle/blue", Changed: true}}
	r := newReference([]checkpoint{before, final}, []checkpoint{before, final}, nil)
	for status, early := range map[string]bool{"{observedGeneration: 2, filled: 1}": true, "{observedGeneration: 1, filled: 1}": false, "{observedGeneration: 2, filled: 2}": false} {
		if key, _ := r.earlyClaim(1, cluster(t, kettle("2", status))); (key != "") != early {
			t.Errorf("%s: got %q", status, key)
		}
	}
}
