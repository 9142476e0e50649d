package apigate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

const (
	// loopGap is the longest pause between two writes of a loop.
	loopGap = 3 * time.Second
	// mostStreaks bounds those that are being counted.
	mostStreaks = 2000
)

// worthTelling is how long a streak of each outcome must be. A sound controller makes shorter ones.
var worthTelling = map[string]int{state.OutcomeChanges: 10, state.OutcomeNothing: 5, state.OutcomeError: 3}

// conduct is the facts behind state.Conduct. The store's lock guards it.
type conduct struct {
	streaks map[streakKey]*streak
	lacking []state.Lack
	reads   readLog
}

func newConduct() conduct {
	return conduct{streaks: map[streakKey]*streak{}, reads: readLog{known: map[string]bool{}}}
}

type streakKey struct {
	actor, resource, subresource, name, outcome string
	writes                                      bool
}

type streak struct {
	state.Streak
	last time.Time
	told bool
}

type askerKey struct{}

// isProgram tells a program that has the kubeconfig from a person with kubectl.
func isProgram(actor string, request *http.Request) bool {
	return actor == Controller || actor == Kubectl && !strings.HasPrefix(request.UserAgent(), "kubectl")
}

func (x *exchange) streakKey(outcome string) streakKey {
	return streakKey{x.actor, x.resource.String(), x.subresource, x.subject(), outcome, x.writes()}
}

func (x *exchange) target() state.Target {
	target := state.Target{Resource: x.resource.String(), Subresource: x.subresource, Name: state.Clip(x.subject())}
	if object := cmp.Or(x.before, x.sent); object != nil {
		if owner := metav1.GetControllerOfNoCopy(object); owner != nil {
			target.Owner = string(owner.UID)
		}
	}
	return target
}

// changedFields compares a successful write's reply with what it found.
func (x *exchange) changedFields(reply *unstructured.Unstructured) (paths []string) {
	if x.before == nil || reply == nil {
		return nil
	}
	leaves := func(object *unstructured.Unstructured) map[string]string {
		found := state.Leaves(object.Object)
		for name, value := range object.GetAnnotations() {
			found["metadata.annotations."+name] = value
		}
		return found
	}
	before, after := leaves(x.before), leaves(reply)
	for path, value := range after {
		if old, had := before[path]; !had || old != value {
			paths = append(paths, state.Clip(path))
		}
		delete(before, path)
	}
	paths = slices.AppendSeq(paths, maps.Keys(before))
	slices.Sort(paths)
	return paths[:min(len(paths), state.SampleSize)]
}

// judgeReply takes in a reply, unless it is that of a successful write.
func (g *Gate) judgeReply(response *http.Response) {
	ctx := response.Request.Context()
	x, recorded := ctx.Value(exchangeKey{}).(*exchange)
	if actor, asks := ctx.Value(askerKey{}).(string); asks && response.StatusCode == http.StatusNotFound {
		if path := strings.Split(strings.Trim(response.Request.URL.Path, "/"), "/"); len(path) == 3 && path[0] == "apis" {
			g.store.Update(func() { g.conduct.lack(state.Lack{Actor: actor, Group: path[1], Version: path[2]}) })
		}
	}
	switch {
	case !recorded || x.dryRun:
	case response.StatusCode >= http.StatusBadRequest:
		body, _ := io.ReadAll(response.Body) // the client gets as much as there was
		_ = response.Body.Close()
		response.Body = io.NopCloser(bytes.NewReader(body))
		var status metav1.Status
		if json.Unmarshal(body, &status) != nil {
			status.Message = strings.TrimSpace(string(body))
		}
		status.Code = int32(response.StatusCode)
		g.store.Update(func() { g.conduct.refused(x, status) })
	case !x.writes():
		g.store.Update(func() {
			delete(g.conduct.streaks, x.streakKey(state.OutcomeError))
			g.conduct.reads.read(x, g.writing)
		})
	}
}

func (c *conduct) lack(lack state.Lack) {
	lack.Group, lack.Version, lack.Resource = state.Clip(lack.Group), state.Clip(lack.Version), state.Clip(lack.Resource)
	if len(c.lacking) < state.SampleSize && !slices.Contains(c.lacking, lack) {
		c.lacking = append(c.lacking, lack)
	}
}

func (c *conduct) refused(x *exchange, status metav1.Status) {
	if x.forSecrets() {
		status.Message = secret.Refusal(status)
	}
	absent := status.Code == http.StatusNotFound
	switch {
	case !x.program:
		// A person sees their own errors, but a read that fails in the server says something of the kind.
		if !x.writes() && status.Code >= http.StatusInternalServerError {
			c.fail(x, int(status.Code), status.Message).told = true
		}
	case absent && (status.Details == nil || status.Details.Name == ""):
		c.lack(state.Lack{Actor: x.actor, Group: x.resource.Group, Version: x.version, Resource: x.resource.Resource})
	case absent && !x.writes():
		delete(c.streaks, x.streakKey(state.OutcomeError))
	case absent && x.deletes(), status.Reason == metav1.StatusReasonAlreadyExists:
		c.succeed(x, state.OutcomeNothing, int(status.Code))
	default:
		if c.fail(x, int(status.Code), status.Message); status.Reason == metav1.StatusReasonConflict {
			c.reads.wrote(x, nil, true)
		}
	}
}

func (c *conduct) fail(x *exchange, status int, refusal string) *streak {
	s := c.extend(x, state.OutcomeError, status)
	s.Refusal, s.Injected = state.Clip(refusal), refusal == state.RefusalInjected
	return s
}

func (c *conduct) succeed(x *exchange, outcome string, status int) *streak {
	delete(c.streaks, x.streakKey(state.OutcomeError))
	return c.extend(x, outcome, status)
}

func (c *conduct) extend(x *exchange, outcome string, status int) *streak {
	if len(c.streaks) >= mostStreaks {
		if maps.DeleteFunc(c.streaks, func(_ streakKey, s *streak) bool { return !s.told }); len(c.streaks) > mostStreaks/2 {
			clear(c.streaks)
		}
	}
	key := x.streakKey(outcome)
	s := c.streaks[key]
	if s == nil || outcome == state.OutcomeChanges && time.Since(s.last) > loopGap {
		s = &streak{Streak: state.Streak{Actor: x.actor, Outcome: outcome}}
		c.streaks[key] = s
	}
	s.Count++
	s.Target, s.Verb, s.Status, s.last, s.told = x.target(), x.verb, status, time.Now(), s.Count >= worthTelling[outcome]
	return s
}

// judgeWrite takes in a successful write, with the store's lock held.
func (g *Gate) judgeWrite(x *exchange, write state.Write, reply *unstructured.Unstructured, changed []string) {
	c := &g.conduct
	switch {
	case x.dryRun || state.Housekeeping(x.resource.Resource):
	case !x.program:
		if !write.NoOp {
			c.edited(x, x.written(reply), changed)
		}
	case write.NoOp:
		c.succeed(x, state.OutcomeNothing, write.Status)
	case x.subject() != "": // or else each has a generated name, and so is another object
		delete(c.streaks, x.streakKey(state.OutcomeNothing))
		c.reads.wrote(x, changed, false)
		s := c.succeed(x, state.OutcomeChanges, write.Status)
		if s.Fields = changed; s.Count == worthTelling[state.OutcomeChanges] {
			g.endLoopLater(x.streakKey(state.OutcomeChanges), s)
		}
	default:
		delete(c.streaks, x.streakKey(state.OutcomeError))
	}
}

// endLoopLater takes a loop out of the state once it has stopped.
func (g *Gate) endLoopLater(key streakKey, s *streak) {
	time.AfterFunc(loopGap-time.Since(s.last), func() {
		g.store.Update(func() {
			switch {
			case g.conduct.streaks[key] != s:
			case time.Since(s.last) >= loopGap:
				delete(g.conduct.streaks, key)
			default:
				g.endLoopLater(key, s)
			}
		})
	})
}

// edited takes in a person's change, which gives programs a reason to write, and may have mended an error.
func (c *conduct) edited(x *exchange, objects []*unstructured.Unstructured, changed []string) {
	maps.DeleteFunc(c.streaks, func(key streakKey, _ *streak) bool { return key.outcome == state.OutcomeChanges })
	for _, object := range objects {
		edited := state.Target{Resource: x.resource.String(), Name: state.Subject(object.GetNamespace(), object.GetName())}
		uid := string(object.GetUID())
		maps.DeleteFunc(c.streaks, func(key streakKey, s *streak) bool {
			return concerns(s.Target, edited, uid) && (key.outcome == state.OutcomeError || x.deletes()) || !key.writes && key.resource == edited.Name
		})
		c.reads.edited(x, edited, object, changed)
	}
}

// concerns reports whether a request was for an object, or for one that it controls.
func concerns(target, object state.Target, uid string) bool {
	return target.Resource == object.Resource && target.Name == object.Name || uid != "" && target.Owner == uid
}

// forget is for an actor whose program has been started again.
func (c *conduct) forget(actor string) {
	maps.DeleteFunc(c.streaks, func(key streakKey, _ *streak) bool { return key.actor == actor })
	c.lacking = slices.DeleteFunc(c.lacking, func(lack state.Lack) bool { return lack.Actor == actor })
}

func (c *conduct) describe() state.Conduct {
	described := state.Conduct{Lacking: slices.Clone(c.lacking), StaleWrites: c.reads.describe()}
	for _, s := range c.streaks {
		if s.told {
			described.Streaks = append(described.Streaks, s.Streak)
		}
	}
	order := func(s state.Streak) []string {
		return []string{s.Target.Resource, s.Target.Name, s.Target.Subresource, s.Outcome, s.Actor, s.Verb}
	}
	slices.SortFunc(described.Streaks, func(a, b state.Streak) int { return slices.Compare(order(a), order(b)) })
	described.Streaks = described.Streaks[:min(len(described.Streaks), state.SampleSize)]
	return described
}
