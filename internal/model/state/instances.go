package state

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
