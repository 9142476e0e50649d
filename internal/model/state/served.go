package state

// ShareServed is the share of Served.
var ShareServed = ShareOf("Served")

// Served is what a real Envoy made of the arguments in a GatewayInstance's Deployment.
type Served struct {
	// Written is Applied's field of that name, at the time. The answer is old if they now differ.
	Written string `json:"written"`
	// Reply is the body that it answered with, unless Refusal is its reason for not starting.
	Reply   string `json:"reply"`
	Refusal string `json:"refusal"`
}
