package course_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/why"
	"github.com/cplab/cplab/internal/runner"

	"github.com/cplab/cplab"
)

var storms = flag.Int("storms", 3, "how many seeds gateway/build-it's reference must converge under")

// gatewayLab starts a lab that runs a linked program, and returns a way to command it.
func gatewayLab(t *testing.T, program string) (*session.Lab, func(line, tickets string) error) {
	t.Helper()
	lab := must(session.Start(t.Context(), session.Options{
		Parts:  []string{state.PartGateway, state.PartController, state.PartXDS},
		Hidden: must(must(course.Load(cplab.Files))(t).Chapter("gateway"))(t).Hidden,
		Code:   func() (runner.Executable, error) { return runner.Linked(program, runner.OriginReference) },
	}))(t)
	t.Cleanup(lab.Close)
	t.Cleanup(func() {
		if events := lab.State().Events; t.Failed() {
			for _, event := range events[max(0, len(events)-40):] {
				t.Logf("%s x%d: %s", event.Actor, event.Count, event.Summary)
			}
		}
	})
	do := func(line, tickets string) error {
		files := engine.Files{Lesson: map[string]engine.File{"tickets.yaml": {Path: "tickets.yaml", Data: []byte(tickets)}}}
		_, err := lab.Do(t.Context(), must(engine.Split(line))(t), files)
		return err
	}
	doAll(t, do, "", "crd install", "controller start")
	return lab, do
}

func doAll(t *testing.T, do func(line, tickets string) error, tickets string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := do(line, tickets); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func TestGatewayStorms(t *testing.T) {
	for seed := 1; seed <= *storms; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			lab, do := gatewayLab(t, "solutions/gateway/build-it")
			var lie string
			stop := lab.Store.Observe(state.ShareAll, func(s *state.State) {
				for name, g := range s.Gateways {
					if g.Claimed && slices.ContainsFunc(g.Serving, func(message string) bool { return message != s.Instances[name].Message }) {
						lie = fmt.Sprintf("%s claimed %q while serving %q", name, s.Instances[name].Message, g.Serving)
					}
				}
			})
			doAll(t, do, "",
				"object create gi/demo spec.replicas=1", "client start edge --node default/demo --target gateway",
				"object create gi/shop spec.replicas=2", "client start till --node default/shop --target gateway",
				fmt.Sprint("storm ", seed))
			if stop(); lie != "" {
				t.Error(lie)
			}
			for name, g := range lab.State().Gateways {
				if g.Behind != "" {
					t.Errorf("%s is behind at %s", name, g.Behind)
				}
			}
		})
	}
}

func whyOfAll(t *testing.T, s *state.State) []why.Finding {
	t.Helper()
	return must(why.Explain(s, why.Subjects(s)...))(t)
}

func TestGatewayIncidents(t *testing.T) {
	t.Parallel()
	repairs := map[string]string{
		"watches-dropped": "client reconnect edge", "disconnected": "client reconnect edge",
		"instance-watch": "watch release gatewayinstances", "pod-watch": "watch release pods",
		"field-pruned": "object patch gi/demo spec.message=bye", "not-owner": "object delete deployment/demo",
		"worker-stopped": "controller resume", "write-refused": "api release", "acks-stalled": "xds release edge",
		"rejected": "object patch gi/demo metadata.annotations.lb-policy=null", "wrong-key": "xds restart",
	}
	lab, do := gatewayLab(t, "lab/controller+xds")
	// Stored tickets are by seed, so each seed must keep its cause.
	for seed, cause := range strings.Fields(`watches-dropped pod-watch not-owner wrong-key rejected field-pruned acks-stalled disconnected instance-watch write-refused worker-stopped`) {
		ticket := func(repair string) string { return fmt.Sprintf("%d: {cause: %s, repair: %q}", seed, cause, repair) }
		doAll(t, do, ticket(""), fmt.Sprint("incident start ", seed), "incident diagnose tickets.yaml")
		if do("incident repair tickets.yaml", ticket("why")) == nil {
			t.Errorf("%s needs no repair", cause)
		}
		during := *lab.State()
		if found := whyOfAll(t, &during); slices.ContainsFunc(found, func(f why.Finding) bool { return f.ID != "incident" || f.Repair != "" }) {
			t.Errorf("why gives %s away: %v", cause, found)
		}
		// Outside an incident, the same fault gets the repair that is run below, and no other.
		demo := during.Gateways["demo"]
		demo.Incident = false
		during.Gateways = map[string]state.Gateway{"demo": demo}
		offered := slices.DeleteFunc(whyOfAll(t, &during), func(f why.Finding) bool { return f.Repair == "" })
		if len(offered) == 0 && demo.Behind != "" || slices.ContainsFunc(offered, func(f why.Finding) bool { return f.Repair != repairs[cause] }) {
			t.Errorf("for %s, why offers other than %q:\n%s", cause, repairs[cause], why.Format(offered))
		}
		doAll(t, do, ticket(repairs[cause]), "incident repair tickets.yaml")
		if lab.State().Gateways["demo"].Incident {
			t.Errorf("%s is repaired, and is still an incident", cause)
		}
		delete(repairs, cause)
	}
	if len(repairs) > 0 {
		t.Errorf("no seed gave %v", repairs)
	}

	doAll(t, do, "", "incident start 1")
	for repair, want := range map[string]string{
		"incident start 2": "cannot be used here", "trace release": "cannot be used here", "show gateway_test.go": "gateway_test.go",
	} {
		err := do("incident repair tickets.yaml", fmt.Sprintf("1: {repair: %s}", repair))
		if err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), "incident 1: "+repair), want) {
			t.Errorf("the repair %q gave %v, want an error with %q", repair, err, want)
		}
	}
}
