package wire

// The Source of gatewayhost's notes, and their kinds. Their Subject is a key.
const (
	SourceGateway = "gateway"
	// NoteSetting comes before a new version is set, and NoteSet after. Their Gist is the version.
	NoteSetting = "setting"
	NoteSet     = "set"
	// NoteChanged follows a change that sets no new version: ClearSnapshot, or other content under the old one.
	NoteChanged = "changed"
	// NoteAnswer follows the queueing of a key whose client has said something new.
	NoteAnswer = "answer"
)

// GatewayProgrammed calls gatewayhost's hook Programmed.
const GatewayProgrammed Method[ProgrammedCall, Condition] = "gateway.programmed"

// ProgrammedCall is the version in the cache, and a client's answers by type URL.
type ProgrammedCall struct {
	Version string
	Answers map[string]Answer
}

// Answer has the fields of gatewayhost's Answer.
type Answer struct{ Accepted, Rejected, Reason string }

// Condition is what the hook returned.
type Condition struct{ Type, Status, Reason, Message string }
