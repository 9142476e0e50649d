package course_test

import (
	"context"
	"encoding/json"
	"encoding/pem"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/lesson/script"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/teaching/selftest"
)

var onLocal = flag.Bool("local", false, "run the tests that start kube-apiserver and kube-controller-manager")

// TestOnLocal plays each story that has a step for the local cluster, or a webhook for it to call.
func TestOnLocal(t *testing.T) {
	if !*onLocal {
		t.Skip("make test-local runs it")
	}
	labs := newLabs(t)
	labs.Local = true
	for _, chapter := range must(course.Load(tree))(t).Chapters {
		for _, lesson := range chapter.Lessons {
			converts := slices.Contains(lesson.Parts, state.PartConversion)
			if !converts && !slices.ContainsFunc(lesson.Steps, func(step course.Step) bool { return step.Needs == course.NeedsLocal }) {
				continue
			}
			t.Run(lesson.ID, func(t *testing.T) {
				s, played := must(script.Compile(lesson))(t), converts
				if err := selftest.Story(t.Context(), labs, s, func(step *course.Step, outcome script.Outcome) {
					played = played || step.Needs == course.NeedsLocal
					checkPicture(t, s, step, outcome)
				}); err != nil || !played {
					t.Errorf("the step was played: %t; the story gave %v", played, err)
				}
			})
		}
	}
	t.Run("a validating webhook", testWebhook)
}

// refuseLoud is a validating webhook.
func refuseLoud(w http.ResponseWriter, request *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(request.Body).Decode(&review); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	review.Response = &admissionv1.AdmissionResponse{
		UID: review.Request.UID, Allowed: !strings.Contains(string(review.Request.Object.Raw), "LOUD"), Result: &metav1.Status{Message: "no shouting"},
	}
	_ = json.NewEncoder(w).Encode(review)
}

func testWebhook(t *testing.T) {
	webhook := httptest.NewTLSServer(http.HandlerFunc(refuseLoud))
	defer webhook.Close()
	lab := must(session.Start(t.Context(), session.Options{Parts: []string{state.PartController}, Local: true}))(t)
	defer lab.Close()
	trusted := must(json.Marshal(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: webhook.Certificate().Raw})))(t)
	files := engine.Files{Lesson: map[string]engine.File{"webhook.yaml": {Path: "webhook.yaml", Data: fmt.Appendf(nil, `
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: quiet}
webhooks:
- name: quiet.lab.cplab.dev
  clientConfig: {url: %q, caBundle: %s}
  rules: [{apiGroups: [lab.cplab.dev], apiVersions: ["*"], resources: [gatewayinstances], operations: [CREATE, UPDATE]}]
  admissionReviewVersions: [v1]
  sideEffects: None`, webhook.URL, trusted)}}}
	do := func(line string) (string, error) { return lab.Do(t.Context(), strings.Fields(line), files) }
	must(do("crd install"))(t)
	must(do("object apply webhook.yaml"))(t)
	must(do("object create gi/demo spec.replicas=1"))(t)

	// The server takes up a configuration some time after its reply, and announces that nowhere.
	var refusal error
	_ = wait.PollUntilContextTimeout(t.Context(), 50*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
		_, refusal = do("object patch gi/demo spec.message=LOUD")
		return refusal != nil, nil
	})
	if refusal == nil || !strings.Contains(refusal.Error(), "no shouting") {
		t.Errorf("a loud message gave %v", refusal)
	}
	must(do("object patch gi/demo spec.message=soft"))(t)
}
