package control

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/fault"
)

type refusingLab struct{ Lab }

func (refusingLab) Do(_ context.Context, command Command) (string, error) {
	return "partial", fault.Usage.Wrap(errors.New("no " + command.Args[0]))
}

func TestSocketCarriesErrorsAndSurvivesBadRequests(t *testing.T) {
	workspace := t.TempDir()
	post, err := Claim(workspace)
	if err != nil {
		t.Fatal(err)
	}
	defer post.Close()
	client, err := Dial(workspace)
	if err = errors.Join(err, post.Serve(refusingLab{})); err != nil {
		t.Fatal(err)
	}

	for name, body := range map[string]json.RawMessage{"malformed": []byte(`[1]`), "oversized": []byte(`{"dir": "` + strings.Repeat("x", maxRequest) + `"}`)} {
		if _, err := call[string](t.Context(), client, "do", body); err == nil {
			t.Errorf("a %s request was accepted", name)
		}
	}
	output, err := client.Do(t.Context(), Command{Args: []string{"way"}})
	if output != "partial" || fault.KindOf(err) != fault.Usage || err.Error() != "no way" {
		t.Errorf("got %q and %v", output, err)
	}
}
