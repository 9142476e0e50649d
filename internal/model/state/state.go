// Package state is the one description of a running lab. The TUI, state --json,
// expectations and why all read it, so they cannot disagree.
//
// A field's JSON name is also its name in an expectation, and is a promise to
// scripts: add fields, and never rename one. Only messages are translated.
package state

import (
	"encoding/json"
	"reflect"
)

// State is a lab at one moment. It is never modified once it has been handed out.
type State struct {
	// Revision differs between any two states of one process.
	Revision int64 `json:"revision"`
	// Parts names what this lab has: "xds", "cluster", "informer", "controller", "gateway", "conversion", "program".
	Parts []string `json:"parts"`
	// Code is the process that runs the code under study.
	Code Code `json:"code"`
	// Program is the same process, if it is a whole program, as under cplab run.
	Program Program `json:"program"`
	// Command is the last lab command that finished.
	Command Command `json:"command"`
	// StepAfter is the number of the last event before the current step of a lesson, or 0.
	StepAfter int64 `json:"stepAfter"`

	XDS
	Cluster
	// API is the gate in front of the API server.
	API APIGate `json:"api"`
	// RBAC is what the last rbac check found.
	RBAC RBAC `json:"rbac"`
	Loop
	// Gateways follows each of Instances to its client, and Trace follows one change.
	Gateways map[string]Gateway `json:"gateways"`
	Trace    Trace              `json:"trace"`
	// Served is the last answer to `instance request`, keyed as Instances is.
	Served map[string]Served `json:"served"`
	// Versions is what a client of each version of GatewayInstance reads, in a lab with a conversion webhook.
	Versions Versions `json:"versions"`

	// Events is the end of the timeline, oldest first.
	Events []Event `json:"events"`
}

// SampleSize bounds the entries that the state lists of a large collection.
const SampleSize = 200

// The parts that a lab can have.
const (
	PartXDS        = "xds"
	PartCluster    = "cluster"
	PartInformer   = "informer"
	PartController = "controller"
	PartGateway    = "gateway"
)

// Code describes the child process.
type Code struct {
	// Origin is "starter", "reference", "yours" or "lab".
	Origin  string `json:"origin"`
	Running bool   `json:"running"`
	// Crash says why it ended, with the panic and the exercise's own stack frames.
	Crash string `json:"crash"`
}

// Command is a lab command and what came of it, but for what could hold a Secret.
type Command struct {
	Line   string `json:"line"`
	Output string `json:"output"`
	Error  string `json:"error"`
}

// JSON encodes the state with every empty collection as [] or {}, never null.
func (s *State) JSON() ([]byte, error) {
	encoded, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	// Filling in a decoded copy leaves the shared original alone.
	var filled State
	if err := json.Unmarshal(encoded, &filled); err != nil {
		return nil, err
	}
	fillCollections(reflect.ValueOf(&filled).Elem())
	return json.MarshalIndent(&filled, "", "  ")
}

func fillCollections(value reflect.Value) {
	switch value.Kind() {
	case reflect.Struct:
		for _, field := range value.Fields() {
			if field.CanSet() {
				fillCollections(field)
			}
		}
	case reflect.Slice:
		if value.IsNil() {
			value.Set(reflect.MakeSlice(value.Type(), 0, 0))
		}
		for i := range value.Len() {
			fillCollections(value.Index(i))
		}
	case reflect.Map:
		if value.IsNil() {
			value.Set(reflect.MakeMap(value.Type()))
		}
		for _, key := range value.MapKeys() {
			element := reflect.New(value.Type().Elem()).Elem()
			element.Set(value.MapIndex(key))
			fillCollections(element)
			value.SetMapIndex(key, element)
		}
	}
}
