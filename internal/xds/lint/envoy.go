package lint

import (
	"context"
	"slices"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoy"
)

// LayerEnvoy is the last layer, which a publish does not run.
const LayerEnvoy = "envoy"

// mostRefusals bounds the search, since finding each takes several runs of Envoy.
const mostRefusals = 10

// askEnvoy has Envoy validate the files. The layer passes only if Envoy accepted something.
func (l *Layer) askEnvoy(ctx context.Context, s *snapshot) {
	program, err := envoy.Find()
	if err != nil {
		l.skip(err.Error())
		return
	}
	accepted := 0
	for _, t := range l.trials(s) {
		count, err := l.try(t, func(parts []part) (*refusal, error) { return validate(ctx, program, t.bootstrap(parts)) })
		if accepted += count; err != nil {
			if l.Status != Failed {
				l.skip(err.Error())
				return
			}
			l.report(state.SeverityUnchecked, t.parts[0].entry, nil, err.Error())
		}
	}
	if accepted == 0 && l.Status != Failed {
		l.skip(i18n.T("there is nothing here that Envoy could check"))
	}
}

// try reports the parts that Envoy refuses, and counts those that it accepts. Envoy stops at its
// first objection, and seldom names the resource. So the culprit is the last of the shortest run
// of parts that it refuses; that one is then left out, and the rest are tried again.
func (l *Layer) try(t trial, ask func([]part) (*refusal, error)) (accepted int, err error) {
	parts := slices.Clone(t.parts)
	for found := 0; accepted < len(parts); found++ {
		objection, err := ask(parts)
		if err != nil || objection == nil {
			return len(parts), err
		}
		if found == mostRefusals {
			l.report(state.SeverityUnchecked, parts[accepted].entry, nil, i18n.T("Envoy objects to more; this and %d others are not checked until the above are mended", len(parts)-accepted-1))
			break
		}
		if found == 0 {
			if broken, err := ask(nil); err != nil {
				return 0, err
			} else if broken != nil {
				return 0, i18n.Errorf("this Envoy refuses even an empty configuration: %s", broken.message)
			}
		}
		for refused := len(parts); accepted+1 < refused; {
			middle := (accepted + refused) / 2
			switch earlier, err := ask(parts[:middle]); {
			case err != nil:
				return 0, err
			case earlier == nil:
				accepted = middle
			default:
				refused, objection = middle, earlier
			}
		}
		if objection.inconclusive {
			l.report(state.SeverityUnchecked, parts[accepted].entry, nil, i18n.T("Envoy could not check it here: %s", objection.message))
		} else {
			l.report(state.SeverityError, parts[accepted].entry, nil, objection.message)
		}
		parts = slices.Delete(parts, accepted, accepted+1)
	}
	return accepted, nil
}
