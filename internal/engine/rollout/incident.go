package rollout

// The gateway that an incident befalls, its client, and the message that does not get through.
const (
	IncidentInstance = "demo"
	IncidentClient   = "edge"
	IncidentMessage  = "bye"
)

// Incident is a fault that keeps a new message from being rolled out.
type Incident struct {
	// Cause is its name.
	Cause string
	// Commands are the lab commands that bring it about in a healthy gateway.
	Commands []string
}

const rollOut = "object patch gi/demo spec.message=" + IncidentMessage

var incidents = []Incident{
	{"watches-dropped", []string{"xds clear default/demo", rollOut}},
	{"instance-watch", []string{"watch hold gatewayinstances", rollOut}},
	{"field-pruned", []string{"object patch gi/demo spec.mesage=" + IncidentMessage}},
	{"not-owner", []string{"object patch deploy/demo metadata.ownerReferences=null", rollOut}},
	{"worker-stopped", []string{"controller pause", rollOut}},
	{"disconnected", []string{"client disconnect edge", rollOut}},
	{"rejected", []string{rollOut + " metadata.annotations.lb-policy=MAGLEV"}},
	{"pod-watch", []string{"watch hold pods", rollOut}},
	{"write-refused", []string{"api fail deployments --status 403 --times 0", rollOut}},
	{"acks-stalled", []string{"xds hold edge requests", rollOut}},
	{"wrong-key", []string{"xds restart --hash cluster", rollOut}},
}

// IncidentOf returns the incident of a seed. Any run of as many seeds as there
// are causes has each cause once.
func IncidentOf(seed uint) Incident {
	const stride = 7 // shares no factor with the number of incidents
	count := uint(len(incidents))
	return incidents[seed%count*stride%count]
}

// Causes lists the causes of all incidents.
func Causes() []string {
	var causes []string
	for _, incident := range incidents {
		causes = append(causes, incident.Cause)
	}
	return causes
}
