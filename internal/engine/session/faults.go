package session

import (
	"context"

	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab/wire"
)

// Arm makes the code's next calls of a fault's kind fail, until Tally.
func (l *Lab) Arm(ctx context.Context, fault schedule.Fault) error {
	if fault.Call.Target != schedule.Cache {
		l.cluster.Gate.Faults.Arm(fault)
		return nil
	}
	_, err := code.Call(ctx, l.child, wire.FailSets, fault.Times)
	return err
}

// Tally ends any fault, and returns the calls that the code has made since the last Tally.
func (l *Lab) Tally(ctx context.Context) (tally schedule.Tally) {
	if l.Has(state.PartCluster) {
		tally = l.cluster.Gate.Faults.Take()
	}
	if l.Has(state.PartXDS) {
		// A child that cannot answer has crashed, which the state shows.
		if sets, _ := code.Call(ctx, l.child, wire.FailSets, 0); sets.Calls > 0 {
			tally.Calls = append(tally.Calls, schedule.Call{Target: schedule.Cache, Verb: "SetSnapshot"})
			tally.Failed += sets.Failed
		}
	}
	return tally
}

// Erased returns the code's first write that removed an apigate.Bystander, or nil.
func (l *Lab) Erased() *apigate.Erasure {
	if !l.Has(state.PartCluster) {
		return nil
	}
	return l.cluster.Gate.Erased()
}
