package state

// APIGate is the proxy through which every actor reaches the API server.
type APIGate struct {
	// Rules lists the holds and failures that are waiting for a request to match.
	Rules []Rule `json:"rules"`
	// Held lists the requests that are being held.
	Held []Held `json:"held"`
	// Writes counts each actor's write requests, failed ones included.
	Writes map[string]int `json:"writes"`
	// NoOps counts each actor's writes that were accepted and changed nothing.
	NoOps map[string]int `json:"noOps"`
	// Recent lists the latest writes, oldest first. Last is the user's latest.
	Recent []Write `json:"recent"`
	Last   Write   `json:"last"`
	// Stored is the custom objects that were written most recently, keyed as Objects is.
	Stored map[string]Stored `json:"stored"`
	// Conduct is what why reads of the requests of programs.
	Conduct Conduct `json:"conduct"`
	// Webhook lists the rules of the mutating webhook that the lab plays.
	Webhook []WebhookRule `json:"webhook"`
}

// Rule holds or fails the requests that it matches. An empty field matches all.
type Rule struct {
	Actor string `json:"actor"`
	// Verb is a Kubernetes verb, or "write" for create, update, patch and delete.
	Verb string `json:"verb"`
	// Resource is a plural name, with "/status" for that subresource.
	Resource string `json:"resource"`
	// Name is an object's, with its namespace outside the default one.
	Name string `json:"name"`
	// After is how many more requests that match it lets pass first.
	After int `json:"after"`
	// Reply is whether the server gets the request, and only its reply is held or replaced.
	Reply bool `json:"reply"`
	// Status is the HTTP status to fail with, or 0 to hold.
	Status int `json:"status"`
	// Times is how many more requests it applies to, or 0 for no limit.
	Times int `json:"times"`
}

// Held is a request that the gate has not passed on.
type Held struct {
	Actor    string `json:"actor"`
	Verb     string `json:"verb"`
	Resource string `json:"resource"`
	Name     string `json:"name"`
}
