package state

import "google.golang.org/protobuf/types/known/structpb"

// Cluster is the API server's objects.
type Cluster struct {
	// Objects is the API server's objects, by "kind/name" in lower case, or by
	// "kind/namespace/name" outside the default namespace. Of a numerous kind it
	// holds only the first SampleSize.
	Objects map[string]Object `json:"objects"`
	// Counts is the number of objects of each kind, in lower case.
	Counts map[string]int `json:"counts"`
	// Instances sets each GatewayInstance beside what was applied for it, by name,
	// or by "namespace/name" outside the default namespace.
	Instances map[string]Instance `json:"instances"`
	// Registry is the directory outside Kubernetes in which gateways are registered.
	Registry Registry `json:"registry"`
}

// Object is one object in the API server.
type Object struct {
	Kind            string            `json:"kind"`
	Namespace       string            `json:"namespace"`
	Name            string            `json:"name"`
	UID             string            `json:"uid"`
	ResourceVersion string            `json:"resourceVersion"`
	Generation      int64             `json:"generation"`
	Labels          map[string]string `json:"labels"`
	Annotations     map[string]string `json:"annotations"`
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
}

// Instance sets what a GatewayInstance wants beside what its status claims and
// what its Deployment really holds.
type Instance struct {
	UID string `json:"uid"`
	// Generation, Message and Replicas are what is wanted.
	Generation int64  `json:"generation"`
	Message    string `json:"message"`
	Replicas   int64  `json:"replicas"`
	// HasReplicas is false if the spec leaves replicas out, which a schema may allow.
	HasReplicas bool `json:"hasReplicas"`
	// Specs is what its latest generations asked for, oldest first.
	Specs []Spec `json:"specs"`
	// Conditions is those in status, by type.
	Conditions map[string]Condition `json:"conditions"`
	// ObservedGeneration is the field of that name in status.
	ObservedGeneration int64 `json:"observedGeneration"`
	// Claimed is the highest generation in status, true conditions included.
	Claimed int64   `json:"claimed"`
	Applied Applied `json:"applied"`
}

// Spec is what one generation of a GatewayInstance asked for.
type Spec struct {
	Generation  int64  `json:"generation"`
	Message     string `json:"message"`
	Replicas    int64  `json:"replicas"`
	HasReplicas bool   `json:"hasReplicas"`
}

// Condition is one of the conditions in a status.
type Condition struct {
	Status             string `json:"status"`
	ObservedGeneration int64  `json:"observedGeneration"`
	Reason             string `json:"reason"`
	Message            string `json:"message"`
}

// Applied is read from a Deployment's content, so it is true whatever the
// controller says.
type Applied struct {
	Exists bool `json:"exists"`
	// Owned is whether the instance is its controller, by UID.
	Owned bool `json:"owned"`
	// Generation is the newest one whose spec the Deployment matches, or 0.
	Generation int64 `json:"generation"`
	Replicas   int64 `json:"replicas"`
	// Ready is the Deployment's readyReplicas.
	Ready int64  `json:"ready"`
	Image string `json:"image"`
	// Written is the end of Envoy's configuration, from the message on, as the
	// arguments have it. Expanded is the same after the kubelet's $(VAR) expansion.
	Written  string `json:"written"`
	Expanded string `json:"expanded"`
	// Message is what Envoy would answer, unless Error says why it would not start.
	Message string `json:"message"`
	Error   string `json:"error"`
}

// SourceRegistry is the source of the registry's events. Their Gist is the name
// of a registration, and their Version the UID in it.
const SourceRegistry = "registry"

// Registry is a service outside the cluster, which outlives the code under study.
type Registry struct {
	// Entries is the registrations, by name.
	Entries map[string]Registration `json:"entries"`
	// Pending lists the removals that it has accepted and not carried out.
	Pending []Removal `json:"pending"`
	// Holding and Failing are set by the commands registry hold and registry fail.
	Holding bool `json:"holding"`
	Failing bool `json:"failing"`
}

// Registration says which GatewayInstance, as namespace/name, an entry stands for.
type Registration struct {
	Instance string `json:"instance"`
	UID      string `json:"uid"`
}

// Removal is a request to remove a name, whose entry then had this UID.
type Removal struct {
	Name string `json:"name"`
	UID  string `json:"uid"`
}
