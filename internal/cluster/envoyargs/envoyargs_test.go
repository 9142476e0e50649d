package envoyargs_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	"github.com/cplab/cplab/internal/cluster/envoyargs"
	"github.com/cplab/cplab/lab/controller"
)

// maxMessage is the schema's limit, in characters.
const maxMessage = 256

func requireArrives(t *testing.T, message string) {
	t.Helper()
	_, config, _ := envoyargs.Config(corev1.Container{Args: controller.EnvoyArgs(message), Env: []corev1.EnvVar{{Name: "VAR", Value: "expanded"}}})
	if strings.ContainsRune(config, 0) {
		t.Fatalf("%+q leaves a NUL, which no argument can hold", message)
	}
	if reply, err := envoyargs.Reply(config); err != nil || reply != message {
		t.Fatalf("%+q arrives as %+q, with the error %v", message, reply, err)
	}
}

func TestAnyValidMessageArrivesUnchanged(t *testing.T) {
	pieces := []string{
		`"`, `'`, `\`, `\n`, `\u0041`, ": ", " #", "- ", "---", "...", "|", ">", "&a", "*a", "!!int", "{", "]", "%s", "<", "true", "null", "~", "1e3",
		" ", "\t", "\n", "\r\n", "\x00", "\x7f", "\u0085", "\u00a0", "\u2028", "\ufeff", "\ufffd", "\ufffe", "\uffff", "网关", "🚀",
		"$", "$$", "$(", ")", "$(VAR)", "$(KUBERNETES_SERVICE_HOST)",
	}
	for _, piece := range append(pieces, "") {
		requireArrives(t, piece)
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		var message []rune
		length := random.IntN(1 + maxMessage>>random.IntN(6))
		for len(message) < length {
			if r := random.Int32N(utf8.MaxRune + 1); random.IntN(8) == 0 && utf8.ValidRune(r) {
				message = append(message, r)
			} else {
				message = append(message, []rune(pieces[random.IntN(len(pieces))])...)
			}
		}
		requireArrives(t, string(message[:length]))
	}
}

func TestEveryCharacterArrivesUnchanged(t *testing.T) {
	for first := rune(0); first <= utf8.MaxRune; first += maxMessage {
		var message strings.Builder
		for r := first; r < first+maxMessage && utf8.ValidRune(r); r++ {
			message.WriteRune(r)
		}
		requireArrives(t, message.String())
	}
}

func TestWhatJSONLeavesRawArrivesAsItDoesInEnvoy(t *testing.T) {
	for _, message := range []string{"a\u0085b", "a\x7fb", "a\ufffeb", "\U00100000 \u009b \x7f"} {
		scalar, err := json.Marshal(message)
		if err != nil {
			t.Fatal(err)
		}
		if reply, err := envoyargs.Reply(controller.Bootstrap(string(scalar))); err != nil || reply != message {
			t.Errorf("%+q arrives as %+q, with the error %v", message, reply, err)
		}
	}
}

func TestExpansion(t *testing.T) {
	for arg, want := range map[string]string{
		"$(A)$(A)": "oneone", "$(B)": "$(B)", "$$(A)": "$(A)", "$$$(A)": "$one", "$$$": "$$",
		"$A": "$A", "$(A": "$(A", "$(A$$": "$(A$", "$(B$$)": "$(B$$)", "$()": "$()", "$(KUBERNETES_SERVICE_PORT)": "443",
	} {
		written, got, found := envoyargs.Config(corev1.Container{Args: []string{"--config-yaml", arg}, Env: []corev1.EnvVar{{Name: "A", Value: "one"}}})
		if !found || written != arg || got != want {
			t.Errorf("%q expands to %q, want %q", arg, got, want)
		}
	}
	if _, _, found := envoyargs.Config(corev1.Container{Args: []string{"--config-yaml"}}); found {
		t.Error("a flag without a value counts as a configuration")
	}
}

func TestReplyRefusesWhatIsNoBootstrap(t *testing.T) {
	for config, want := range map[string]string{
		controller.Bootstrap("a: b"):                                              "yaml:",
		controller.Bootstrap("true"):                                              "invalid value for string field",
		controller.Bootstrap("a\nnonsense: 1"):                                    "unknown field",
		strings.Replace(controller.Bootstrap("a"), "8080", "80800", 1):            "PortValue",
		strings.Replace(controller.Bootstrap("a"), "status: 200", "status: 9", 1): "Status",
		"admin: {}": "direct_response",
	} {
		if _, err := envoyargs.Reply(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}
