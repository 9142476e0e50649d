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
	// Body is the whole object, as JSON.
	Body *structpb.Struct `json:"body"`
}

// Instance sets what a GatewayInstance wants beside what its status claims and
// what its Deployment really holds.
type Instance struct {
	UID string `json:"uid"`
	// Generation, Message and Replicas are what is wanted.
	Generation int64  `json:"generation"`
	Message    string `json:"message"`
	Replicas   int64  `json:"replicas"`
	// ObservedGeneration is the field of that name in status.
	ObservedGeneration int64 `json:"observedGeneration"`
	// Claimed is the highest generation in status, true conditions included.
	Claimed int64   `json:"claimed"`
	Applied Applied `json:"applied"`
}

// Applied is read from a Deployment's content, so it is true whatever the
// controller says.
type Applied struct {
	Exists bool `json:"exists"`
	// Generation is the newest one whose spec the Deployment matches, or 0.
	Generation int64  `json:"generation"`
	Message    string `json:"message"`
	Replicas   int64  `json:"replicas"`
}
