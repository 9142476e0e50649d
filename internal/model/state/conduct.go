package state

// Conduct is what the wire shows to be wrong, now, with the requests of programs: the code under
// study, and whatever else has the kubeconfig and is not kubectl itself.
type Conduct struct {
	// Streaks lists the requests that keep being made to no good end.
	Streaks []Streak `json:"streaks"`
	// StaleWrites lists the writes that were made without having read a person's change.
	StaleWrites []StaleWrite `json:"staleWrites"`
	// Lacking lists what was asked for, and is not served.
	Lacking []Lack `json:"lacking"`
}

// Target is the object of a request.
type Target struct {
	// Resource is a key of Kinds, and Subresource is such as "status", or "".
	Resource    string `json:"resource"`
	Subresource string `json:"subresource"`
	// Name is as in a key of Objects, or "" for a list, a watch, or a name that is to be generated.
	Name string `json:"name"`
	// Owner is the UID of its controller, or "".
	Owner string `json:"owner"`
}

// How the requests of a streak end.
const (
	OutcomeChanges = "changes"
	OutcomeNothing = "nothing"
	OutcomeError   = "error"
)

// Streak is one actor's latest requests for one target, which have all ended alike.
type Streak struct {
	Actor  string `json:"actor"`
	Target Target `json:"target"`
	// Outcome is "changes", "nothing" or "error".
	Outcome string `json:"outcome"`
	Count   int    `json:"count"`
	// Verb, Status and Refusal are those of the latest. Injected is whether the lab made it fail.
	Verb     string `json:"verb"`
	Status   int    `json:"status"`
	Refusal  string `json:"refusal"`
	Injected bool   `json:"injected"`
	// Fields lists what the latest that changed anything changed.
	Fields []string `json:"fields"`
}

// StaleWrite is a program's write that came after a change which it had not been shown.
type StaleWrite struct {
	Actor  string `json:"actor"`
	Target Target `json:"target"`
	// Unread is the object that had changed, which is the target or its owner. Editor had
	// changed it, to this ResourceVersion.
	Unread          Target `json:"unread"`
	Editor          string `json:"editor"`
	ResourceVersion string `json:"resourceVersion"`
	// Refused is whether the server answered with a conflict. Lost lists the fields of the
	// change that the write overwrote.
	Refused bool     `json:"refused"`
	Lost    []string `json:"lost"`
}

// Lack is a resource that was not found, or a whole version of a group if Resource is "".
type Lack struct {
	Actor    string `json:"actor"`
	Group    string `json:"group"`
	Version  string `json:"version"`
	Resource string `json:"resource"`
}
