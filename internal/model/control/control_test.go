package control

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/leaktest"
)

func TestMain(m *testing.M) { leaktest.Main(m) }

type refusingLab struct{ Lab }

func (refusingLab) Do(_ context.Context, command Command) (string, error) {
	return "partial", fault.Usage.Wrap(errors.New("no " + command.Args[0]))
}

func TestSocketCarriesErrorsAndSurvivesBadRequests(t *testing.T) {
	workspace := t.TempDir()
	server, err := Claim(workspace)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	client, err := Dial(workspace)
	if err = errors.Join(err, server.Serve(refusingLab{})); err != nil {
		t.Fatal(err)
	}

	for _, test := range []struct{ body, want string }{
		{``, "cannot read"},
		{`{"args": [`, "cannot read"},
		{`[1]`, "cannot read"},
		{"\x00\xff", "cannot read"},
		{strings.Repeat("[", 1<<15), "cannot read"},
		{`{"dir": "` + strings.Repeat("x", maxRequest) + `"}`, "larger than 1 MB"},
	} {
		response, err := client.http.Post("http://lab/do", "application/json", strings.NewReader(test.body))
		if err != nil {
			t.Fatal(err)
		}
		var answer reply[string]
		err = json.NewDecoder(response.Body).Decode(&answer)
		if _ = response.Body.Close(); err != nil || answer.Kind != fault.Usage || !strings.Contains(answer.Error, test.want) {
			t.Errorf("%.20q: got %+v and %v, want a usage error with %q", test.body, answer, err, test.want)
		}
	}
	output, err := client.Do(t.Context(), Command{Args: []string{"way"}})
	if output != "partial" || fault.KindOf(err) != fault.Usage || err.Error() != "no way" {
		t.Errorf("got %q and %v", output, err)
	}
}
