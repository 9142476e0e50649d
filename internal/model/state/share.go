package state

import "reflect"

// Share is a set of the fields at the top of a State. A change names the shares that it
// touches, and an observer those that it reads, so that the rest need not be rebuilt.
type Share uint64

var stateType = reflect.TypeFor[State]()

// The shares.
var (
	ShareLab      = ShareOf("Parts", "Command", "StepAfter")
	ShareCode     = ShareOf("Code")
	ShareXDS      = ShareOf("XDS")
	ShareCluster  = ShareOf("Cluster")
	ShareAPI      = ShareOf("API")
	ShareRBAC     = ShareOf("RBAC")
	ShareLoop     = ShareOf("Loop")
	ShareGateways = ShareOf("Gateways", "Trace")
	ShareEvents   = ShareOf("Events")
	ShareAll      = ^Share(0)

	shareRevision = ShareOf("Revision")
)

// ShareOf returns the shares that hold the named Go fields of a State, which may be promoted ones.
func ShareOf(fields ...string) (share Share) {
	for _, name := range fields {
		field, ok := stateType.FieldByName(name)
		if !ok {
			panic("the state has no field " + name)
		}
		share |= 1 << field.Index[0]
	}
	return share
}

// Source is one contributor to the state.
type Source struct {
	// Share is what it writes. Several sources may have one share, and are then run together, in order.
	Share Share
	// Reads is the other shares that it depends on, through the state or through their
	// owners' facts. Their sources must be added before it.
	Reads Share
	// Fill writes into a state whose Share has been emptied. It must not hand over
	// memory that it will modify later.
	Fill func(*State)
}

func (s *State) empty(share Share) {
	fields := reflect.ValueOf(s).Elem()
	for i := range fields.NumField() {
		if share&(1<<i) != 0 {
			fields.Field(i).SetZero()
		}
	}
}
