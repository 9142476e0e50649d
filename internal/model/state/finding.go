package state

// The layers of validation that need no client, in the order that they run.
const (
	LayerInput      = "input"
	LayerValidate   = "validate"
	LayerConsistent = "consistent"
	LayerReferences = "references"
)

// Layers lists them.
var Layers = []string{LayerInput, LayerValidate, LayerConsistent, LayerReferences}

// The severities of a finding. Only an error fails its layer.
const (
	SeverityError     = "error"
	SeverityWarning   = "warning"
	SeverityUnchecked = "unchecked"
)

// Finding is one thing that lint has to say of a resource file.
type Finding struct {
	// Layer is "input", "validate", "consistent" or "references".
	Layer string `json:"layer"`
	// Severity is "error", "warning" or "unchecked".
	Severity string `json:"severity"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	// Resource is its kind and name, such as Cluster "orders"; it is "" outside one.
	Resource string `json:"resource"`
	// Field is the path from the resource to the field at fault, if there is one.
	Field   string `json:"field"`
	Message string `json:"message"`
}
