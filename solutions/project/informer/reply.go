package main

import (
	"encoding/json"
	"net/http"
)

// reply answers 200, with value as JSON.
func reply(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // it fails only if the caller has left
}
