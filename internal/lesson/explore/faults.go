package explore

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/model/schedule"
	"github.com/cplab/cplab/internal/model/state"
)

// A fault is made of lab commands alone, so that its schedule can be typed again under cplab run.

// arm begins the fault, before the command of its first step.
func (r *run) arm(ctx context.Context) error {
	f := r.fault
	if f.Way == schedule.Recreate {
		return nil // it follows a step that has come to rest
	}
	r.disturbed = true
	rule := func(verb string, flags ...string) error {
		args := []string{"api", verb, f.Call.Resource, "--verb", f.Call.Verb}
		if f.Name != "" {
			args = append(args, "--name", f.Name)
		}
		if f.After > 0 {
			args = append(args, "--after", strconv.Itoa(f.After))
		}
		return r.inject(ctx, append(args, flags...)...)
	}
	switch f.Way {
	case schedule.Refuse:
		return rule("fail")
	case schedule.Lose:
		return rule("fail", "--reply", "--status", "504")
	case schedule.Kill:
		return rule("hold", "--reply")
	case schedule.Hold, schedule.Conflict:
		return rule("hold")
	case schedule.Down:
		return r.inject(ctx, "code", "stop")
	}
	return r.inject(ctx, "watch", "hold", f.Call.Resource)
}

// inject runs a command of the fault's own. One that cannot be run says nothing of the program.
func (r *run) inject(ctx context.Context, args ...string) error {
	err := r.do(ctx, args...)
	if err == nil || r.problem != nil || ctx.Err() != nil {
		return err
	}
	return r.skip(i18n.T("the fault could not be made: %v", err))
}

func (r *run) injectAll(ctx context.Context, commands ...[]string) error {
	for _, args := range commands {
		if err := r.inject(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

// pace is a quiet after which a program that has paused for so long has probably done what it can.
func (r *run) pace(pause time.Duration) time.Duration { return min(2*(pause+glance), r.Quiet+glance) }

// disturb follows the command of each step that the fault spans, and ends the fault after the last.
func (r *run) disturb(ctx context.Context) error {
	f := r.fault
	switch {
	case f.Way == schedule.Recreate:
		return r.recreate(ctx)
	case f.Way == schedule.Down:
	case f.Call.Verb != "watch" && r.step == f.At:
		result, err := r.await(ctx, program.Wish{Patience: r.patience, Until: func(s *state.State) bool {
			return len(s.API.Rules) == 0 && (len(s.API.Held) > 0 || f.Way == schedule.Refuse || f.Way == schedule.Lose)
		}})
		if err != nil {
			return err
		}
		if result.End != program.Granted {
			return r.skip(i18n.T("the program did not make that request this time"))
		}
	default:
		if _, err := r.await(ctx, r.reaction()); err != nil {
			return err
		}
	}
	if r.step < f.Until {
		return nil
	}
	return r.injectAll(ctx, r.ending()...)
}

// reaction is the wait for what the program does in a step while the fault lasts. Quiet alone is too
// short where a write is due: a controller's workers may start 100 ms after its watches.
func (r *run) reaction() program.Wish {
	expected := r.reference.steps[r.step]
	wish := program.Wish{Quiet: r.pace(expected.pause), Patience: r.Quiet}
	hears := slices.ContainsFunc(expected.Changes, func(change schedule.Write) bool { return change.Resource() != r.fault.Call.Resource })
	if wrote := false; r.fault.Call.Verb == "watch" && hears && len(expected.Writes) > 0 {
		wish.Until = func(*state.State) bool {
			writes, _ := r.lab.TakeWrites()
			wrote = wrote || len(writes) > 0
			return wrote
		}
	}
	return wish
}

// ending lists the commands that end the fault.
func (r *run) ending() [][]string {
	resource, release := r.fault.Call.Resource, []string{"api", "release"}
	switch r.fault.Way {
	case schedule.Hold:
		return [][]string{release}
	case schedule.Conflict:
		// A made-up 409 would blame a program that rightly waits for the event which a real one brings.
		var commands [][]string
		for _, held := range r.lab.State().API.Held {
			touch := []string{"object", "patch", schedule.Write{Call: r.fault.Call}.Resource() + "/" + held.Name}
			commands = append(commands, append(slices.Clone(touch), "metadata.annotations.cplab=touched"), append(touch, "metadata.annotations.cplab=null"))
		}
		return append(commands, release)
	case schedule.Kill, schedule.Down:
		return [][]string{{"code", "restart"}}
	case schedule.Lag:
		return [][]string{{"watch", "release", resource}}
	case schedule.Expire:
		return [][]string{{"watch", "expire", resource}, {"watch", "release", resource}}
	}
	return nil
}

// recreate lets the step come to rest, deletes an object that it created, and runs the step again.
// That is another workload, so only the object and those made for it are compared.
func (r *run) recreate(ctx context.Context) error {
	s, f, expected := r.scenario.steps[r.step], r.fault, r.reference.steps[r.step]
	if err := r.settle(ctx, s, &checkpoint{}); err != nil {
		return err
	}
	key := expected.Changes[slices.IndexFunc(expected.Changes, func(w schedule.Write) bool { return w.Name == f.Name && w.Resource() == f.Call.Resource })].Key
	r.disturbed, r.focus = true, append(derived(expected.objects, key), key)
	r.lab.Store.Locked(func() { r.suspended, r.passing = true, nil })

	old := r.lab.State().Objects[key]
	// With no finalizer to wait for, the program can miss that the object was ever gone.
	unseen := len(old.Finalizers) == 0 && slices.Contains(expected.Watched, f.Call.Resource)
	commands := [][]string{{"object", "delete", key}}
	if unseen {
		commands = slices.Insert(commands, 0, []string{"watch", "hold", f.Call.Resource})
	}
	if err := r.injectAll(ctx, commands...); err != nil {
		return err
	}
	result, err := r.await(ctx, program.Wish{Patience: r.patience, Until: func(now *state.State) bool { return now.Objects[key].UID != old.UID }})
	if err != nil {
		return err
	}
	if result.End != program.Granted {
		return r.skip(i18n.T("%s was not deleted", key))
	}
	if err := r.deleteDependents(ctx, old.UID); err != nil {
		return err
	}
	if commands = [][]string{s.args}; unseen {
		commands = append(commands, []string{"watch", "expire", f.Call.Resource}, []string{"watch", "release", f.Call.Resource})
	}
	if err := r.injectAll(ctx, commands...); err != nil {
		return err
	}
	if _, err := r.await(ctx, program.Wish{Quiet: max(lastLook, r.pace(expected.pause))}); err != nil {
		return err
	}
	return r.deleteDependents(ctx, old.UID) // a program that had not heard may have made them again
}

// deleteDependents has the user delete what an object owned, as the embedded cluster has no collector to.
func (r *run) deleteDependents(ctx context.Context, owner string) error {
	var keys []string
	objects := r.lab.State().Objects
	for key, object := range objects {
		if garbage(objects, object, 0) && slices.ContainsFunc(object.Owners, func(o state.Owner) bool { return o.UID == owner }) {
			keys = append(keys, key)
		}
	}
	if slices.Sort(keys); r.Local || len(keys) == 0 {
		return nil
	}
	return r.inject(ctx, append([]string{"object", "delete"}, keys...)...)
}
