// Package state is the one description of a running lab. The TUI, state --json,
// expectations and why all read it, so they cannot disagree.
//
// A field's JSON name is also its name in an expectation, and is a promise to
// scripts: add fields, and never rename one. The state holds no translated text.
package state

import (
	"encoding/json"
	"reflect"
)

// State is a lab at one moment. It is never modified once it has been handed out.
type State struct {
	// Revision differs between any two states of one process.
	Revision int64 `json:"revision"`
	// Parts names what this lab has: "xds", "cluster", "informer", "controller".
	Parts []string `json:"parts"`
	// Code is the process that runs the code under study.
	Code Code `json:"code"`

	// Snapshots is what the SnapshotCache holds, by key.
	Snapshots map[string]Snapshot `json:"snapshots"`
	// Publishes lists the latest publish commands, oldest first.
	Publishes []Publish `json:"publishes"`
	// Watches lists the requests that are parked in the cache.
	Watches []Watch `json:"watches"`
	// Streams lists the open xDS streams, oldest first.
	Streams []Stream `json:"streams"`
	// Clients is each node's newest stream.
	Clients map[string]Stream `json:"clients"`
	// Backends is the address of each backend, by name.
	Backends map[string]string `json:"backends"`
	// Replies is who last answered each client: a backend's name, or "error".
	Replies map[string]string `json:"replies"`
	// Requests is each client's latest requests, oldest first.
	Requests map[string][]Request `json:"requests"`

	// Objects is the API server's objects, by "kind/name" in lower case, or by
	// "kind/namespace/name" outside the default namespace. Of a numerous kind it
	// holds only the first SampleSize.
	Objects map[string]Object `json:"objects"`
	// Counts is the number of objects of each kind, in lower case.
	Counts map[string]int `json:"counts"`
	// Instances sets each GatewayInstance beside what was applied for it, by name,
	// or by "namespace/name" outside the default namespace.
	Instances map[string]Instance `json:"instances"`
	// API is the gate in front of the API server.
	API APIGate `json:"api"`
	// Informers is the insides of each shared informer, by resource.
	Informers map[string]Informer `json:"informers"`
	// Queue is the insides of the workqueue.
	Queue Queue `json:"queue"`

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
)

// Code describes the child process.
type Code struct {
	// Origin is "starter", "reference", "yours" or "lab".
	Origin  string `json:"origin"`
	Running bool   `json:"running"`
	// Crash says why it ended, with the panic and the exercise's own stack frames.
	Crash string `json:"crash"`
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
