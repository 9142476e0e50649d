package warming_test

import (
	"testing"

	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/internal/xds/warming"
)

func TestOnlyTheFirstClustersTakeEndpointsThatCameBeforeThem(t *testing.T) {
	endpoints := resource.Ref{Type: resource.EDS, Name: "orders"}
	for _, c := range []struct {
		name                    string
		first, early            bool
		wantWarming, wantsAgain bool
	}{
		{name: "first, before their endpoints", first: true, wantWarming: true},
		{name: "first, after their endpoints", first: true, early: true},
		{name: "later, after their endpoints", early: true, wantWarming: true, wantsAgain: true},
	} {
		client := warming.Client{Asks: func(resource.Ref) bool { return true }, Holds: func(ref resource.Ref) *resource.Resource {
			if c.early && ref == endpoints {
				return &resource.Resource{}
			}
			return nil
		}}
		var tracker warming.Tracker
		if !c.first {
			tracker.Receive(warming.Update{Type: resource.CDS}, client)
		}
		cluster := &resource.Resource{Type: resource.CDS, Name: "orders", Refs: []resource.Ref{endpoints}}
		again := tracker.Receive(warming.Update{Type: resource.CDS, Resources: []*resource.Resource{cluster}}, client)
		if tracker.HasClusters() != c.wantWarming || again != c.wantsAgain {
			t.Errorf("%s: warming %t and asking again %t, want %t and %t", c.name, tracker.HasClusters(), again, c.wantWarming, c.wantsAgain)
		}
	}
}
