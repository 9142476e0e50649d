package instance

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/cplab/cplab/internal/cluster/envoyargs"
	"github.com/cplab/cplab/internal/runner/confine"
	"github.com/cplab/cplab/internal/xds/envoy"
	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

func TestMain(m *testing.M) {
	confine.RunIfLauncher()
	os.Exit(m.Run())
}

func deploymentOf(t *testing.T, message string) *appsv1.Deployment {
	t.Helper()
	if _, err := envoy.Find(); err != nil {
		t.Skip(err)
	}
	return (&controller.Controller{}).DesiredDeployment(&api.GatewayInstance{Spec: api.GatewayInstanceSpec{Message: message}})
}

func configured(t *testing.T, config string) *appsv1.Deployment {
	t.Helper()
	deployment := deploymentOf(t, "")
	deployment.Spec.Template.Spec.Containers[0].Args = []string{"--config-yaml", config}
	return deployment
}

func TestEnvoyAnswersWithExactlyTheMessage(t *testing.T) {
	pieces := []string{
		`"`, `'`, `\`, ": ", " #", "\n", "\r\n", "\t", " ", "$", "$$", "$(KUBERNETES_SERVICE_HOST)", "%REQ(x)%", "%", "{", "]", "&a", "*a",
		"!!str", "---", "\x00", "\x7f", "\u0085", "\u2028", "\ufeff", "\ufffe", "网关", "🙂", "true", "123", "null", "address: 0.0.0.0, port_value: 8080",
	}
	messages, random := []string{"", "true", "123", strings.Repeat("🙂", 256)}, rand.New(rand.NewPCG(1, 1))
	for range 16 {
		var message strings.Builder
		for range 1 + random.IntN(12) {
			message.WriteString(pieces[random.IntN(len(pieces))])
		}
		messages = append(messages, message.String())
	}
	for _, message := range append(messages, strings.Join(pieces, "")) {
		if reply, err := Answer(t.Context(), deploymentOf(t, message)); err != nil || reply != message {
			t.Errorf("for %q, Envoy answers %q (%v)", message, reply, err)
		}
	}
}

// The graded checks use envoyargs in Envoy's place.
func TestEnvoyAgreesWithItsStandInOnAMessageThatIsNotEncoded(t *testing.T) {
	for _, message := range []string{
		"hello", "closed: back at nine", "order #7 shipped", "true", "123", "pay $$5 at $(KUBERNETES_SERVICE_HOST)", `"open" quote`,
		"\"\x7f \u0085 \u009b \u2028 \u2029 \ufeff \ufffe \uffff\"", "a \x7f \u0085 b",
	} {
		deployment := configured(t, controller.Bootstrap(message))
		_, expanded, _ := envoyargs.Config(deployment.Spec.Template.Spec.Containers[0])
		want, standInErr := envoyargs.Reply(expanded)
		reply, err := Answer(t.Context(), deployment)
		if _, refused := errors.AsType[*envoy.Refusal](err); reply != want || refused != (standInErr != nil) {
			t.Errorf("for %q, Envoy gives %q (%v), and the stand-in %q (%v)", message, reply, err, want, standInErr)
		}
	}
}

func TestEnvoyIsNotWaitedForIfAMessageReplacesItsAdminSection(t *testing.T) {
	_, err := Answer(t.Context(), configured(t, controller.Bootstrap("hi\nadmin: {profile_path: /tmp/x}")))
	if err == nil || !strings.Contains(err.Error(), "admin section") {
		t.Errorf("got %v", err)
	}
}

func TestEnvoyCannotServeAFileOfTheUsers(t *testing.T) {
	config := func(file string) *appsv1.Deployment {
		return configured(t, strings.Replace(controller.Bootstrap(file), "inline_string", "filename", 1))
	}
	const systemFile = "/usr/lib/os-release"
	want, err := os.ReadFile(systemFile)
	if err != nil {
		t.Skip(err)
	}
	if reply, err := Answer(t.Context(), config(systemFile)); err != nil || reply != string(want) {
		t.Fatalf("a file of the system's gives %q (%v)", reply, err)
	}
	if enforced, err := confine.Probe(t.Context()); err != nil || !enforced.Files {
		t.Skip("this machine cannot confine files")
	}
	// It is open to every user, so only the confinement can be in the way.
	dir, err := os.MkdirTemp("/tmp", "open")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	private := filepath.Join(dir, "private")
	if err := errors.Join(os.Chmod(dir, 0o755), os.WriteFile(private, []byte("private"), 0o644)); err != nil {
		t.Fatal(err)
	}
	reply, err := Answer(t.Context(), config(private))
	if _, refused := errors.AsType[*envoy.Refusal](err); !refused {
		t.Errorf("a file outside its folder gives %q (%v)", reply, err)
	}
}
