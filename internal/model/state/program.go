package state

// PartProgram is in the Parts of a lab whose code under study is a whole program.
const PartProgram = "program"

// ShareProgram is the share of such a program.
var ShareProgram = ShareOf("Program")

// Program is a whole program under study, of which the lab sees only the wire and the output.
// Code says whether it is running.
type Program struct {
	// Name is the first word of its command, without the folder.
	Name string `json:"name"`
	// Starts counts how often it has been started.
	Starts int `json:"starts"`
	// Connected is whether it has made a request since its last start.
	Connected bool `json:"connected"`
	// Watches lists the resources that it has ever watched, by name.
	Watches []ProgramWatch `json:"watches"`
	// Log is the last SampleSize lines of its stdout and stderr. A recording leaves it out.
	Log []string `json:"log"`
}

// ProgramWatch is a program's watches on one resource.
type ProgramWatch struct {
	// Resource is a plural name.
	Resource string `json:"resource"`
	// Opened counts the watches on it so far, and Open is whether one is open now.
	Opened int  `json:"opened"`
	Open   bool `json:"open"`
	// Held is whether the gate keeps back its events, and Behind counts those.
	Held   bool `json:"held"`
	Behind int  `json:"behind"`
}

// Housekeeping reports whether a resource is one that a healthy program writes for ever, or at
// will: its leader's Lease, and Events. Requests for those are not counted as work.
func Housekeeping(resource string) bool { return resource == "leases" || resource == "events" }
