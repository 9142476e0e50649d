// Package registryserver serves the registry that lab/registry is the client of. It
// runs in cplab, so its entries outlive the code under study.
package registryserver

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/registry"
)

const maxEntry = 4 << 10

// Server is a running registry. The store's lock guards the fields below server.
type Server struct {
	// URL is what registry.NewClient takes.
	URL string

	store  *state.Store
	faults *schedule.Injector
	server *http.Server

	entries map[string]state.Registration
	holding bool
	failing bool
	cutting bool
	pending []state.Removal
}

// Start starts an empty registry. It calls arriving before it handles a request.
func Start(store *state.Store, faults *schedule.Injector, arriving func(*http.Request)) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	// The random path keeps out the machine's other users.
	path := "/" + rand.Text()
	s := &Server{URL: "http://" + listener.Addr().String() + path, store: store, faults: faults, entries: map[string]state.Registration{}}

	mux := http.NewServeMux()
	for method, handle := range map[string]handler{http.MethodGet: s.get, http.MethodPut: s.put, http.MethodDelete: s.remove} {
		mux.HandleFunc(method+" "+path+"/{name...}", func(w http.ResponseWriter, request *http.Request) {
			arriving(request)
			s.serve(w, request, handle)
		})
	}
	s.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }() // returns on Close
	return s, nil
}

// Close stops the registry.
func (s *Server) Close() { _ = s.server.Close() }

// Hold makes the registry accept removals without carrying them out.
func (s *Server) Hold() { s.store.Update(func() { s.holding = true }) }

// Fail makes the registry answer every request with an error.
func (s *Server) Fail() { s.store.Update(func() { s.failing = true }) }

// Cut makes the registry hang up on every request.
func (s *Server) Cut() { s.store.Update(func() { s.cutting = true }) }

// Release ends Hold, Fail and Cut, and returns how many removals it carried out.
func (s *Server) Release() (removals int) {
	s.store.Record(func(emit state.Emit) {
		for _, removal := range s.pending {
			s.carryOut(emit, removal)
		}
		removals, s.pending, s.holding, s.failing, s.cutting = len(s.pending), nil, false, false, false
	})
	return removals
}

// handler answers one request under the store's lock.
type handler func(emit state.Emit, name string, sent registry.Entry) (status int)

func (s *Server) serve(w http.ResponseWriter, request *http.Request, handle handler) {
	name := request.PathValue("name")
	var sent registry.Entry
	if name == "" || request.Method == http.MethodPut && json.NewDecoder(http.MaxBytesReader(w, request.Body, maxEntry)).Decode(&sent) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	status := http.StatusServiceUnavailable
	var stored state.Registration
	var cut bool
	s.store.Record(func(emit state.Emit) {
		if cut = s.cutting; cut {
			emit(state.Event{
				Source: state.SourceRegistry, Kind: "failed", Actor: apigate.Controller, Gist: name, Failed: true, Injected: true,
				Message: i18n.Say("%s registration %s  no answer", request.Method, name).Then(i18n.Say(" (injected by the lab)")),
			}, nil)
			return
		}
		if s.failing || s.faults.Fails(schedule.Call{Target: schedule.Registry, Verb: request.Method, Resource: "registration"}) {
			emit(state.Event{
				Source: state.SourceRegistry, Kind: "failed", Actor: apigate.Controller, Gist: name, Status: status, Failed: true, Injected: true,
				Message: i18n.Say("%s registration %s  %s", request.Method, name, fmt.Sprint(status)).Then(i18n.Say(" (injected by the lab)")),
			}, nil)
			return
		}
		status = handle(emit, name, sent)
		stored = s.entries[name]
	})
	if cut {
		panic(http.ErrAbortHandler) // the way to close a connection with no answer
	}
	w.WriteHeader(status)
	if status == http.StatusOK {
		_ = json.NewEncoder(w).Encode(registry.Entry(stored)) // the client may be gone
	}
}

func (s *Server) get(_ state.Emit, name string, _ registry.Entry) int {
	if _, found := s.entries[name]; !found {
		return http.StatusNotFound
	}
	return http.StatusOK
}

func (s *Server) put(emit state.Emit, name string, sent registry.Entry) int {
	s.entries[name] = state.Registration(sent)
	emit(event("registered", name, s.entries[name]), nil)
	return http.StatusOK
}

func (s *Server) remove(emit state.Emit, name string, _ registry.Entry) int {
	entry, found := s.entries[name]
	if !found {
		return http.StatusNotFound
	}
	removal := state.Removal{Name: name, UID: entry.UID}
	if !s.holding {
		s.carryOut(emit, removal)
	} else if !slices.Contains(s.pending, removal) {
		s.pending = append(s.pending, removal)
		emit(event("accepted", name, entry), nil)
	}
	return http.StatusAccepted
}

// carryOut removes whatever has the name by now, as a registry that knows
// nothing of UIDs would.
func (s *Server) carryOut(emit state.Emit, removal state.Removal) {
	if entry, found := s.entries[removal.Name]; found {
		delete(s.entries, removal.Name)
		removed := event("removed", removal.Name, entry)
		removed.Failed = entry.UID != removal.UID
		emit(removed, nil)
	}
}

func event(kind, name string, entry state.Registration) state.Event {
	message := i18n.Say("registration %s registered  uid %s", name, entry.UID)
	switch kind {
	case "accepted":
		message = i18n.Say("registration %s to be removed  uid %s", name, entry.UID)
	case "removed":
		message = i18n.Say("registration %s removed  uid %s", name, entry.UID)
	}
	return state.Event{
		Source: state.SourceRegistry, Kind: kind, Actor: apigate.Controller, Subject: state.ShortKey(entry.Instance),
		Gist: name, Version: entry.UID, Message: message,
	}
}

// Fill writes the registry into the cluster's share of the state.
func (s *Server) Fill(to *state.State) {
	to.Registry = state.Registry{Entries: maps.Clone(s.entries), Pending: slices.Clone(s.pending), Holding: s.holding, Failing: s.failing}
}
