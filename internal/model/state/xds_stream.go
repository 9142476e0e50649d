package state

import (
	"github.com/cplab/cplab/internal/base/i18n"
)

// Stream is one client's connection, as the xDS gate sees it.
type Stream struct {
	ID int64 `json:"id"`
	// Name is that of a lab client, and otherwise the node's id.
	Name string `json:"name"`
	Node string `json:"node"`
	// Cluster and Metadata are what else its node claims.
	Cluster  string            `json:"cluster"`
	Metadata map[string]string `json:"metadata"`
	// Identity is the URI in its verified certificate, if it showed one.
	Identity string `json:"identity"`
	// Delta is whether it speaks the incremental protocol, not state of the world.
	Delta bool `json:"delta"`
	// Key is what the cache's NodeHash makes of the node.
	Key string `json:"key"`
	// Agent is the user_agent_name of its node, such as "envoy".
	Agent string `json:"agent"`
	// Client is "grpc", "subscriber", "envoy" or "external".
	Client string                  `json:"client"`
	Types  map[string]Subscription `json:"types"`
	// Stale is whether any of its types is.
	Stale bool `json:"stale"`
	// Dangling lists the clusters and endpoints that its routes lead to, and that it lacks.
	Dangling []Reference `json:"dangling"`
	// Warming lists the Clusters and Listeners that Envoy or the subscriber waits to use.
	Warming []Warming `json:"warming"`
	// Holding is "requests" or "responses" while the gate holds them, and Held lists those.
	Holding string        `json:"holding"`
	Held    []HeldMessage `json:"held"`
}

// The kinds of client.
const (
	ClientGRPC       = "grpc"
	ClientSubscriber = "subscriber"
	ClientEnvoy      = "envoy"
	ClientExternal   = "external"
)

// Subscription is one type on one stream.
type Subscription struct {
	// Names is what the client asks for. Wildcard is whether it asks for everything.
	Names    []string `json:"names"`
	Wildcard bool     `json:"wildcard"`
	// Sent and Acked are the last version sent, and the last one accepted.
	Sent  string `json:"sent"`
	Acked string `json:"acked"`
	// Claimed is the version_info of its last request.
	Claimed string `json:"claimed"`
	// Error is the reason given in a NACK. An ACK clears it.
	Error string `json:"error"`
	// Rejecting is whether Error still matters: it does not after a rollback to
	// what the client has. Nacks counts its NACKs.
	Rejecting bool `json:"rejecting"`
	Nacks     int  `json:"nacks"`
	// Refused lists the resources that its last NACK named, where it applied the rest. Applied lists
	// those that rejected updates have added, changed or removed since its last ACK.
	Refused []string `json:"refused"`
	Applied []string `json:"applied"`
	// Skipped lists the Listeners that it ACKs and ignores, as Envoy does one with an api_listener.
	Skipped []string `json:"skipped"`
	// Looping is whether the same response is being sent again and again.
	Looping bool `json:"looping"`
	// Unanswered is whether the client has yet to reply to a response.
	Unanswered bool `json:"unanswered"`
	// Withheld is whether that is because a Cluster is warming.
	Withheld bool `json:"withheld"`
	// Ignored is whether the server skipped the last request, for its stale nonce.
	Ignored bool `json:"ignored"`
	// Stale is whether the client's content differs from the cache's, whatever
	// their versions say.
	Stale bool `json:"stale"`
	// Afresh is what a control plane outside the lab answered when why last asked it as this node.
	Afresh Afresh `json:"afresh"`
	// Missing lists the names that the client asks for and the cache lacks.
	Missing []string `json:"missing"`
	// Holds is the first SampleSize resources that the client uses: not those that are warming,
	// and also those that it has applied from an update that it rejected.
	Holds map[string]Resource `json:"holds"`
	// Confirmed is what it had taken in as of its last request to reach the control plane.
	// That lags while an ACK is held.
	Confirmed map[string]Resource `json:"confirmed"`
	// Watch is the Status of its latest watch, and Cache is where that went:
	// "snapshot" or "linear". Both are "unknown" where the lab sees only the wire.
	Watch string `json:"watch"`
	Cache string `json:"cache"`
	// Parked is whether a watch is waiting in the cache.
	Parked bool `json:"parked"`
	// AskedWith is the version in the request that the last response answered.
	AskedWith string `json:"askedWith"`
	// SentSeq is the number of the last response's event.
	SentSeq int64 `json:"sentSeq"`
	// Responses, Resources and Bytes count all that has been sent.
	Responses int `json:"responses"`
	Resources int `json:"resources"`
	Bytes     int `json:"bytes"`
}

// Afresh is a server's answer to a new stream that asks for what a client does.
type Afresh struct {
	// Answered is false if there was no answer, or the client has been sent something since.
	Answered bool   `json:"answered"`
	Version  string `json:"version"`
	// Differs lists the resources that are not as the client has them.
	Differs []string `json:"differs"`
}

// HeldMessage is a message that waits in the gate.
type HeldMessage struct {
	Type    string `json:"type"`
	Summary string `json:"summary"`
	// Message is what Summary was written from.
	Message i18n.Message `json:"message"`
}

// The reasons for a Disconnection.
const (
	Refused     = "refused"     // the control plane ended its stream with an error
	Cut         = "cut"         // by client disconnect
	Oversize    = "oversize"    // it left on being sent more than gRPC's default limit
	Unreachable = "unreachable" // the control plane, which is outside the lab, does not answer
)

// Disconnection is a client that has no stream, and why.
type Disconnection struct {
	Node     string            `json:"node"`
	Metadata map[string]string `json:"metadata"`
	Identity string            `json:"identity"`
	// Reason is "refused", "cut", "oversize" or "unreachable". Detail is the error, or the size in bytes.
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}
