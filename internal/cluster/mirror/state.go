package mirror

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

// object is one version of an object. It is never modified.
type object struct {
	*unstructured.Unstructured
	key      string
	describe func() state.Object
	deployed func() state.Applied // of a Deployment
}

func newObject(u *unstructured.Unstructured) *object {
	managed := u.GetManagedFields()
	u.SetManagedFields(nil)
	secret.Strip(u)
	return &object{
		Unstructured: u,
		key:          cache.MetaObjectToName(u).String(),
		deployed:     sync.OnceValue(func() state.Applied { return deployed(u) }),
		describe: sync.OnceValue(func() state.Object {
			body, _ := structpb.NewStruct(u.Object) // it came from JSON
			return state.Object{
				Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName(), UID: string(u.GetUID()),
				ResourceVersion: u.GetResourceVersion(), Generation: u.GetGeneration(), Labels: u.GetLabels(), Body: body,
				Annotations: u.GetAnnotations(), Deleting: u.GetDeletionTimestamp() != nil, Finalizers: u.GetFinalizers(), Writers: writersOf(managed),
			}
		}),
	}
}

// shortKey leaves out the default namespace, where nearly everything in a lesson is.
func shortKey(key string) string { return strings.TrimPrefix(key, metav1.NamespaceDefault+"/") }

// stateKey is the object's key in the state's Objects.
func (o *object) stateKey() string { return strings.ToLower(o.GetKind()) + "/" + shortKey(o.key) }

// Fill writes the objects into the cluster's share of the state.
func (m *Mirror) Fill(s *state.State) {
	s.Objects, s.Counts, s.Instances = map[string]state.Object{}, map[string]int{}, map[string]state.Instance{}
	for name, c := range m.collections {
		keys := slices.Sorted(maps.Keys(c.objects))
		for _, key := range keys[:min(len(keys), state.SampleSize)] {
			o := c.objects[key]
			described := o.describe()
			described.Owners = m.resolveOwners(o)
			s.Objects[o.stateKey()] = described
			s.Counts[strings.ToLower(o.GetKind())] = len(keys)
			if name == instancesResource {
				s.Instances[shortKey(key)] = m.describeInstance(o)
			}
		}
	}
}
