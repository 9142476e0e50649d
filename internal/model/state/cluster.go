package state

import "google.golang.org/protobuf/types/known/structpb"

// Cluster is the API server's objects.
type Cluster struct {
	// Kinds is the cluster's kinds, by resource and group, such as "pods" or "deployments.apps".
	Kinds map[string]Kind `json:"kinds"`
	// Objects is the objects of the watched kinds, by "kind/name" in lower case, or by
	// "kind/namespace/name" outside the default namespace, where "kind" is the kind's Prefix.
	// Of a numerous kind it holds only the first SampleSize.
	Objects map[string]Object `json:"objects"`
	// Counts is the number of objects of each kind, by its Prefix.
	Counts map[string]int `json:"counts"`
	// Instances sets each GatewayInstance beside what was applied for it, by name,
	// or by "namespace/name" outside the default namespace.
	Instances map[string]Instance `json:"instances"`
	// Registry is the directory outside Kubernetes in which gateways are registered.
	Registry Registry `json:"registry"`

	every func() map[string]Object
}

// SetEvery gives the state a way to describe the objects that are beyond its sample.
func (c *Cluster) SetEvery(every func() map[string]Object) { c.every = every }

// Every is Objects and the rest, which have no Body. A state that was read from JSON has only Objects.
func (c *Cluster) Every() map[string]Object {
	if c.every == nil {
		return c.Objects
	}
	return c.every()
}

// Object is one object in the API server.
type Object struct {
	// Resource is its kind's key in Kinds.
	Resource        string            `json:"resource"`
	Kind            string            `json:"kind"`
	Namespace       string            `json:"namespace"`
	Name            string            `json:"name"`
	UID             string            `json:"uid"`
	ResourceVersion string            `json:"resourceVersion"`
	Generation      int64             `json:"generation"`
	Labels          map[string]string `json:"labels"`
	Annotations     map[string]string `json:"annotations"`
	// ObservedGeneration and Conditions, by type, are those in its status.
	ObservedGeneration int64                `json:"observedGeneration"`
	Conditions         map[string]Condition `json:"conditions"`
	// Deleting is whether it has a deletionTimestamp, and so waits for its Finalizers.
	Deleting   bool     `json:"deleting"`
	Finalizers []string `json:"finalizers"`
	Owners     []Owner  `json:"owners"`
	Writers    []Writer `json:"writers"`
	// Body is the whole object, as JSON. Each value of a Secret is "[redacted]".
	Body *structpb.Struct `json:"body"`
}

// What looking for an owner can find.
const (
	OwnerFound     = "found"
	OwnerGone      = "gone"      // nothing has its name
	OwnerReplaced  = "replaced"  // an object with another UID has its name
	OwnerElsewhere = "elsewhere" // it is in another namespace, where no reference reaches
	OwnerUnknown   = "unknown"   // the lab does not watch its kind
)

// Owner is an owner reference, and what it leads to.
type Owner struct {
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	UID        string `json:"uid"`
	Controller bool   `json:"controller"`
	// Status is "found", "gone", "replaced", "elsewhere" or "unknown".
	Status string `json:"status"`
	// Key is, in Objects, the owner or what has replaced it, or "".
	Key string `json:"key"`
}

// Writer is one entry of an object's managedFields.
type Writer struct {
	Manager string `json:"manager"`
	// Operation is "Apply" for a server-side apply, and otherwise "Update".
	Operation string `json:"operation"`
	// Subresource is the path that was written through, or "" for the object's own.
	Subresource string `json:"subresource"`
	// Fields lists what it was the last to set, two levels deep, as in "spec.replicas".
	Fields []string `json:"fields"`
	// Paths lists the same to their ends, as in "spec.template.spec.containers[envoy].image".
	Paths []string `json:"paths"`
}

// Condition is one of the conditions in a status.
type Condition struct {
	Status             string `json:"status"`
	ObservedGeneration int64  `json:"observedGeneration"`
	Reason             string `json:"reason"`
	Message            string `json:"message"`
}
