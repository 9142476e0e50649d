package state

import "time"

// Gateway follows one GatewayInstance from its Pods to its client. Pods are named
// as Instances are keyed, and every list is sorted.
type Gateway struct {
	// Key is its namespace/name, and Policy its annotation lb-policy.
	Key    string `json:"key"`
	Policy string `json:"policy"`
	// Pods lists those that run. The lab plays their Deployment controller and kubelet.
	Pods []string `json:"pods"`
	// Version is that of the snapshot's endpoints, and Published the Pods that they lead to.
	Version   string   `json:"version"`
	Published []string `json:"published"`
	// Client names the newest client whose node id is the instance's namespace/name, if any.
	Client string `json:"client"`
	// Accepted lists the Pods in the endpoints that it has ACKed, and Serving their messages.
	Accepted []string `json:"accepted"`
	Serving  []string `json:"serving"`
	// Rejection is why it refuses what the cache holds, if it does.
	Rejection string `json:"rejection"`
	// Programmed is that condition, and Claimed whether it is true of the current generation.
	Programmed Condition `json:"programmed"`
	Claimed    bool      `json:"claimed"`
	// Behind is the first stage that the spec has not reached: "deployment",
	// "snapshot", "rejected", "client" or "status". It is "" if all are in sync.
	Behind string `json:"behind"`
	// FalseClaim is whether Claimed is true of a gateway that is behind.
	FalseClaim bool `json:"falseClaim"`
	// Versions counts the versions that have been set under its key.
	Versions int `json:"versions"`
	// Incident is whether incident start has broken it, and it has not been repaired since.
	Incident bool `json:"incident"`
}

// The values of Gateway.Behind.
const (
	BehindDeployment = "deployment"
	BehindSnapshot   = "snapshot"
	BehindRejected   = "rejected"
	BehindClient     = "client"
	BehindStatus     = "status"
)

// Trace is what has followed from the user's latest write.
type Trace struct {
	// Instance is the GatewayInstance that it follows, as Instances is keyed.
	Instance string `json:"instance"`
	// Hops holds the latest SampleSize, oldest first.
	Hops []Hop `json:"hops"`
	// Holding is set by trace hold. Next is then the kind of hop that trace step
	// would allow, or "" if nothing waits.
	Holding bool   `json:"holding"`
	Next    string `json:"next"`
}

// Hop is one move of a change from one part to the next.
type Hop struct {
	// Kind is "write", "watch", "round", "deployment", "pods", "index", "snapshot",
	// "response", "ack", "nack", "status" or "request".
	Kind string    `json:"kind"`
	Time time.Time `json:"time"`
	// Items is what moved. Hops of one kind in a row are one hop, with all their items.
	Items  []string `json:"items"`
	Failed bool     `json:"failed"`
}

// The kinds of hop.
const (
	HopWrite      = "write"
	HopWatch      = "watch"
	HopRound      = "round"
	HopDeployment = "deployment"
	HopPods       = "pods"
	HopIndex      = "index"
	HopSnapshot   = "snapshot"
	HopResponse   = "response"
	HopACK        = "ack"
	HopNACK       = "nack"
	HopStatus     = "status"
	HopRequest    = "request"
)
