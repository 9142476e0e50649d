package conversion_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/cluster/conversion"
	"github.com/cplab/cplab/lab/wire"
)

func TestReviews(t *testing.T) {
	echo := conversion.Func(func(_ context.Context, wanted wire.Conversion) ([]json.RawMessage, error) {
		if wanted.APIVersion != "x/v1" {
			return nil, errors.New("no such version")
		}
		return wanted.Objects, nil
	})
	for _, test := range []struct {
		body   string
		status int
		want   string
	}{
		{`{"request": {"uid": "7", "desiredAPIVersion": "x/v1", "objects": [{"a": 1}, {"b": 2}]}}`, http.StatusOK, `"uid":"7","convertedObjects":[{"a":1},{"b":2}]`},
		{`{"request": {"uid": "7", "desiredAPIVersion": "x/v2"}}`, http.StatusOK, `"status":"Failure","message":"no such version"`},
		{`{}`, http.StatusBadRequest, "not a ConversionReview"},
		{`{"request":`, http.StatusBadRequest, "not a ConversionReview"},
	} {
		reply := httptest.NewRecorder()
		echo.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", strings.NewReader(test.body)))
		if reply.Code != test.status || !strings.Contains(reply.Body.String(), test.want) {
			t.Errorf("%s gave %d %s; want %d with %s", test.body, reply.Code, reply.Body, test.status, test.want)
		}
	}
}
