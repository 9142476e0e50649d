package conversion

import (
	"context"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/cplab/cplab/internal/cluster/mirror"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/api"
)

// crdName is also the mirror's name for the kind.
var crdName = api.Resource.GroupResource().String()

// Tracker says what a client of each version of GatewayInstance is shown.
type Tracker struct {
	store  *state.Store
	client *objects.Client
	stop   context.CancelFunc
	reader sync.WaitGroup

	// The store's lock guards these.
	versions          state.Versions
	writes            map[types.UID]write
	outdated, reading bool
}

// write is an object's last. No API says in which version an object is stored, so that is noted as it happens.
type write struct{ resourceVersion, storage string }

// Track starts following.
func Track(store *state.Store, server *mirror.Mirror, client *objects.Client) *Tracker {
	t := &Tracker{store: store, client: client, writes: map[types.UID]write{}}
	store.Locked(func() {
		server.Observe(mirror.CRDs.GroupResource().String(), t.define)
		server.Observe(crdName, func(object *unstructured.Unstructured, gone bool) {
			if uid := object.GetUID(); gone {
				delete(t.writes, uid)
			} else if t.writes[uid].resourceVersion != object.GetResourceVersion() {
				t.writes[uid] = write{object.GetResourceVersion(), t.versions.Storage}
			}
			t.outdated = true
		})
	})
	ctx, stop := context.WithCancel(context.Background())
	t.stop = stop
	t.reader.Go(func() {
		for store.Await(ctx, func() bool { return t.outdated }) == nil && ctx.Err() == nil {
			t.read(ctx)
		}
	})
	return t
}

// Close stops following.
func (t *Tracker) Close() {
	t.stop()
	t.reader.Wait()
}

// Current reports whether the state shows what a read would return. The caller holds the store's lock.
func (t *Tracker) Current() bool { return !t.outdated && !t.reading }

func (t *Tracker) define(object *unstructured.Unstructured, gone bool) {
	// Any CRD counts: the gate passes one through the server to learn that a change has taken effect.
	if t.outdated = true; object.GetName() != crdName {
		return
	}
	if t.versions = (state.Versions{Objects: t.versions.Objects}); gone {
		return
	}
	var crd apiextensionsv1.CustomResourceDefinition
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &crd) // the server has validated it
	t.versions.StoredVersions = crd.Status.StoredVersions
	t.versions.Webhook = crd.Spec.Conversion != nil && crd.Spec.Conversion.Strategy == apiextensionsv1.WebhookConverter
	for _, version := range crd.Spec.Versions {
		if version.Served {
			t.versions.Served = append(t.versions.Served, version.Name)
		}
		if version.Storage {
			t.versions.Storage = version.Name
		}
	}
}

// Outdate says that a read may return something new, though nothing has been written.
// The caller holds the store's lock.
func (t *Tracker) Outdate() { t.outdated = true }

// read lists the objects in each served version.
func (t *Tracker) read(ctx context.Context) {
	var last state.Versions
	t.store.Locked(func() { last, t.outdated, t.reading = t.versions, false, true })
	lists, unreadable := map[string][]unstructured.Unstructured{}, map[string]string{}
	for _, version := range last.Served {
		items, err := t.client.Sample(ctx, api.Resource.GroupResource().WithVersion(version))
		if lists[version] = items; err != nil {
			unreadable[version] = state.Clip(err.Error())
		}
	}
	t.store.Update(func() {
		// What was read amid a change may mix two moments, so only the next reading counts.
		if t.reading = false; !t.outdated {
			t.versions.Objects, t.versions.Unreadable = t.describe(lists, last.Objects), unreadable
		}
	})
}

func (t *Tracker) describe(lists map[string][]unstructured.Unstructured, last map[string]state.Versioned) map[string]state.Versioned {
	described := map[string]state.Versioned{}
	for version, items := range lists {
		for _, item := range items {
			key := state.Subject(item.GetNamespace(), item.GetName())
			object, begun := described[key]
			if !begun {
				object = state.Versioned{
					ResourceVersion: item.GetResourceVersion(), StoredAs: t.writes[item.GetUID()].storage,
					Reads: map[string]state.Reading{}, Before: last[key].Before,
				}
				if last[key].ResourceVersion != object.ResourceVersion {
					object.Before = last[key].Reads
				}
				described[key] = object
			}
			fields, _ := item.Object["spec"].(map[string]any)
			spec, _ := structpb.NewStruct(fields) // it came from JSON
			object.Reads[version] = state.Reading{Spec: spec, Labels: item.GetLabels(), Annotations: item.GetAnnotations()}
		}
	}
	return described
}

// Fill writes the state's Versions.
func (t *Tracker) Fill(s *state.State) { s.Versions = t.versions }
