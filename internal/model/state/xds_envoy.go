package state

// Envoy is what a real Envoy that the lab runs says of itself, on its admin API and in its log.
type Envoy struct {
	Version string `json:"version"`
	// Admin is the address of its admin API.
	Admin string `json:"admin"`
	// Host is the one that the lab's requests through it are for.
	Host string `json:"host"`
	// Ready is whether it has finished starting, which takes its first Clusters and Listeners.
	Ready bool `json:"ready"`
	// Listeners is the address of each active Listener, by name.
	Listeners map[string]string `json:"listeners"`
	// Active and Warming list the names of its resources, under "CDS" and "LDS".
	Active  map[string][]string `json:"active"`
	Warming map[string][]string `json:"warming"`
	// Rejected is its reason for each Listener that it has refused, by name.
	Rejected map[string]string `json:"rejected"`
	// Log is its latest warnings.
	Log []string `json:"log"`
	// Exit says how it ended, if it did so by itself.
	Exit string `json:"exit"`
}

// Warming is a Cluster or a Listener that a client has taken in, and does not use yet.
type Warming struct {
	Type string `json:"type"`
	Name string `json:"name"`
	// Awaits is what must be sent first, whether or not the client has had it before.
	Awaits []ResourceName `json:"awaits"`
	// Replaces is whether an older one of that name serves meanwhile.
	Replaces bool `json:"replaces"`
}

// ResourceName is a resource's type, by its short name, and its own name.
type ResourceName struct {
	Type string `json:"type"`
	Name string `json:"name"`
}
