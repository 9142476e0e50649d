package state

import (
	"fmt"
	"slices"
	"strings"
)

// PartProgram is in the Parts of a lab whose code under study is a whole program.
const PartProgram = "program"

// RestartLine stands in a program's log between one run and the next.
const RestartLine = "--- code restart"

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
	// Listening is whether a project's program has been found to listen at CPLAB_LISTEN, since its last start.
	Listening bool `json:"listening"`
	// Reply is its answer to the last program get.
	Reply Reply `json:"reply"`
	// ExitCode is that of its last run, as a shell would give it, or -1 until that has ended.
	ExitCode int `json:"exitCode"`
	// Watches lists the resources that it has ever watched, by name.
	Watches []ProgramWatch `json:"watches"`
	// Log is the last SampleSize lines of its stdout and stderr. A recording leaves it out.
	Log []string `json:"log"`
	// LogAtPut is the index in Log of the first line since the last program put or program remove.
	LogAtPut int `json:"logAtPut"`
}

// LastWords is the end of the log, or the start of a Go panic in it.
func (p Program) LastWords() (lines []string) {
	const shown = 10
	from := slices.IndexFunc(p.Log, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	})
	if from < 0 {
		from = max(0, len(p.Log)-shown)
	}
	for _, line := range p.Log[from:min(from+shown, len(p.Log))] {
		lines = append(lines, "| "+line)
	}
	return lines
}

// Reply is a program's answer to an HTTP request.
type Reply struct {
	// Path is what was asked for.
	Path string `json:"path"`
	// Status is the HTTP status, or 0 if there was no answer.
	Status int `json:"status"`
	// ContentType is the header of that name.
	ContentType string `json:"contentType"`
	// Body is its first 64 KB. An expression decodes it with json(program.reply.body).
	Body string `json:"body"`
	// Error says why there was no answer, or no whole one.
	Error string `json:"error"`
}

func (r Reply) String() string {
	if r.Status == 0 {
		return fmt.Sprintf("GET %s  %s", r.Path, r.Error)
	}
	return Clip(fmt.Sprintf("GET %s  %d  %s", r.Path, r.Status, strings.Join(strings.Fields(r.Body), " ")))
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
