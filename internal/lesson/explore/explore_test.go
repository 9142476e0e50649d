package explore

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	v1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/leaktest"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/model/verdict"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/lab/host"
	"github.com/cplab/cplab/lab/xdshost"
)

const mannerVariable = "COPIER"

func TestMain(m *testing.M) {
	runner.RunIfChild(map[string]func() host.Program{"lab/xds": func() host.Program { return xdshost.Program(xdshost.Hooks{}) }})
	if manner := os.Getenv(mannerVariable); manner != "" {
		log.Fatal(copier(manner))
	}
	leaktest.Main(m)
}

// copier is a program that copies the ConfigMap a, with a field that differs in every run.
func copier(manner string) error {
	if address := os.Getenv("PORT"); address != "" {
		port, err := net.Listen("tcp", address)
		if err != nil {
			return err
		}
		defer port.Close()
	}
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return err
	}
	config.ContentType, config.QPS = "application/vnd.kubernetes.protobuf", -1
	core, ctx := corev1.NewForConfigOrDie(config), context.Background()
	maps := core.ConfigMaps("default")
	for {
		events, err := maps.Watch(ctx, metav1.ListOptions{FieldSelector: "metadata.name=a"})
		if err != nil {
			return err
		}
		for range events.ResultChan() {
			a, err := maps.Get(ctx, "a", metav1.GetOptions{})
			if err == nil && manner == "secretive" {
				_, _ = core.Secrets("default").Create(ctx, &v1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "copy"}, StringData: a.Data}, metav1.CreateOptions{})
			}
			for err == nil {
				a.ObjectMeta = metav1.ObjectMeta{Name: "copy", Annotations: map[string]string{"nonce": rand.Text()}}
				if _, err = maps.Create(ctx, a, metav1.CreateOptions{}); !apierrors.IsInternalError(err) || manner == "careless" {
					break
				}
				if manner == "fragile" {
					return err
				}
				if manner == "deposed" {
					return errors.New("leader election lost")
				}
				time.Sleep(time.Second) // longer than a first run waits
				err = nil
			}
		}
	}
}

func write(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "scenario.yaml")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestExplore(t *testing.T) {
	const (
		workload = "format: 1\nsteps:\n- object create configmap/a data.colour=red\n"
		refusal  = "s1-refuse-create-configmaps-copy"
	)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_ = taken.Close()
	for _, test := range []struct {
		name, manner, expect, only, port string
		confined                         bool
		want                             Kind
		says                             string
	}{
		{name: "a slow retry is no finding", manner: "slow"},
		{name: "a dropped error", manner: "careless", only: refusal, confined: true, want: DifferentState, says: "configmap/copy is missing"},
		{name: "a crash, with a fixed port", manner: "fragile", only: refusal, port: taken.Addr().String(), want: Crash, says: "exit status 1"},
		{name: "a lost Lease is not judged", manner: "deposed", only: refusal, says: "losing its Lease"},
		{name: "settled", manner: "careless", expect: `- settled: '"configmap/copy" in objects'`, only: refusal, want: Expectation, says: "in objects"},
		{name: "never, with no fault", manner: "slow", expect: `- never: '"configmap/copy" in objects'`, want: Expectation, says: "no fault at all"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			scenario, err := Load(write(t, workload+test.expect))
			if err != nil {
				t.Fatal(err)
			}
			self, _ := os.Executable()
			found, err := Explore(t.Context(), scenario, Options{
				Command: runner.Command{Args: []string{self}, Env: []string{mannerVariable + "=" + test.manner, "PORT=" + test.port}, Confined: test.confined},
				Jobs:    3, Quiet: 300 * time.Millisecond, Patience: 2 * time.Second, Only: test.only,
			})
			if err != nil {
				t.Fatal(err)
			}
			if test.want == "" && test.says != "" {
				if r := found.Results[0]; len(found.Findings) > 0 || r.Status != verdict.Skipped || !strings.Contains(r.Reason, test.says) {
					t.Errorf("got %+v", found)
				}
				return
			}
			if test.want == "" {
				failed := slices.ContainsFunc(found.Results, func(r Result) bool { return r.Status != verdict.Passed })
				if len(found.Findings)+len(found.Notes) > 0 || failed || found.Schedules < 8 || !slices.Equal(found.Masked, []string{"configmap.metadata.annotations.nonce"}) {
					t.Errorf("got %+v", found)
				}
				return
			}
			if len(found.Findings) != 1 {
				t.Fatalf("got %+v", found)
			}
			if f := found.Findings[0]; f.Kind != test.want || f.ID != cmp.Or(test.only, Undisturbed) || !strings.Contains(f.Message+strings.Join(f.Details, "\n"), test.says) {
				t.Errorf("got %s, %s: %s %q", f.ID, f.Kind, f.Message, f.Details)
			}
		})
	}
}

func TestAPassSaysThatTheValuesOfSecretsWereNotChecked(t *testing.T) {
	t.Parallel()
	scenario, err := Load(write(t, "format: 1\nsteps:\n- object create configmap/a data.colour=red\n"))
	if err != nil {
		t.Fatal(err)
	}
	self, _ := os.Executable()
	found, err := Explore(t.Context(), scenario, Options{
		Command: runner.Command{Args: []string{self}, Env: []string{mannerVariable + "=secretive"}}, Quiet: 300 * time.Millisecond, Only: Undisturbed,
	})
	if err != nil || len(found.Findings) > 0 || len(found.Notes) != 1 || !strings.Contains(found.Notes[0], "values were not checked") {
		t.Errorf("got %+v, %v", found, err)
	}
}

func TestAControlPlaneRunsOnlyIfItIsUsed(t *testing.T) {
	for step, want := range map[string]bool{
		"object create configmap/a": false, "settled: registry.entries.size() == 0": false,
		"client start a": true, "xds publish a a.yaml": true, "settled: streams.size() == 1": true,
	} {
		scenario, err := Load(write(t, "format: 1\nsteps:\n- "+step))
		if err != nil {
			t.Fatal(err)
		}
		if parts := scenario.parts(); slices.Contains(parts, state.PartXDS) != want {
			t.Errorf("%q has the parts %v", step, parts)
		}
	}
}

func TestABadScenarioIsRefusedByItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   ":1: a scenario begins with format",
		"format: 2\nlater: true":             "newer cplab",
		"format: 1\nstep: [why]":             ":2:",
		"format: 1":                          "has no steps",
		"format: 1\nsteps:\n- objekt get x":  ":3:",
		"format: 1\nsteps:\n- settled: nope": ":3: undeclared",
		"format: 1\nsetup:\n- why\n- never: 'false'\nsteps: [why]": ":4: setup runs before",
	} {
		if _, err := Load(write(t, text)); err == nil || !strings.Contains(err.Error(), want) || fault.KindOf(err) != fault.Usage {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}
