package pack

import (
	"errors"
	"fmt"
	"testing"
)

func TestRepeatTellsChanceFromAFailure(t *testing.T) {
	for results, want := range map[string]string{
		"....": "<nil>",
		"xxxx": "wrong",
		"...x": "this depends on chance, as it went wrong in 1 of 4 runs: wrong",
		"xx.x": "this depends on chance, as it went wrong in 3 of 4 runs: wrong",
	} {
		run := 0
		err := repeat(t.Context(), len(results), func() error {
			if run++; results[run-1] == 'x' {
				return errors.New("wrong")
			}
			return nil
		})
		if fmt.Sprint(err) != want {
			t.Errorf("%s: got %v, want %s", results, err, want)
		}
	}
}
