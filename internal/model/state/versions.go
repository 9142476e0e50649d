package state

import "google.golang.org/protobuf/types/known/structpb"

// PartConversion is the part that serves a conversion webhook for GatewayInstance.
const PartConversion = "conversion"

// ShareVersions is the share of Versions.
var ShareVersions = ShareOf("Versions")

// Versions is the versions of the GatewayInstance CRD, and what a client of each is shown.
type Versions struct {
	// Served lists those that clients may use, and Storage is the one that writes are stored in.
	Served  []string `json:"served"`
	Storage string   `json:"storage"`
	// StoredVersions is the field of that name in the CRD's status.
	StoredVersions []string `json:"storedVersions"`
	// Webhook is whether the CRD's conversion strategy is Webhook.
	Webhook bool `json:"webhook"`
	// Unreadable is why the objects cannot be listed, by version.
	Unreadable map[string]string `json:"unreadable"`
	// Objects is the first SampleSize, keyed as Instances is.
	Objects map[string]Versioned `json:"objects"`
}

// Versioned is one object, as a client of each version reads it.
type Versioned struct {
	ResourceVersion string `json:"resourceVersion"`
	// StoredAs is the version that was the CRD's storage when it was last written.
	StoredAs string `json:"storedAs"`
	// Reads is what a read returns now, and Before what one did before the last write, by version.
	Reads  map[string]Reading `json:"reads"`
	Before map[string]Reading `json:"before"`
}

// Reading is the parts of an object that a conversion may change.
type Reading struct {
	Spec        *structpb.Struct  `json:"spec"`
	Labels      map[string]string `json:"labels"`
	Annotations map[string]string `json:"annotations"`
}
