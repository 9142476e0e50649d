package gate

import (
	"maps"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// readValid reads a request, and puts one that the gate cannot take on the timeline.
// For such a request refused is true, and err is what to tell the client.
func (g *Gate) readValid(s *stream, client receiver) (r *request, refused bool, err error) {
	if r, err = s.readRequest(client); err == nil {
		err = r.validate()
	}
	// gRPC gives the first to a malformed message, and the second to an oversized one.
	refused = slices.Contains([]codes.Code{codes.Internal, codes.ResourceExhausted, codes.InvalidArgument}, status.Code(err))
	if refused {
		g.store.Emit(state.Event{
			Source: state.SourceXDS, Kind: "refused", Actor: s.name, Failed: true, Message: i18n.Say("stream refused: %s", status.Convert(err).Message()),
		}, nil)
	}
	return r, refused, err
}

// validate refuses only what the state could not describe. All else is for the control plane to judge.
func (r *request) validate() error {
	if whole := resource.TypeURL(r.typeURL); whole != "" {
		return status.Errorf(codes.InvalidArgument, "%s is not a type URL; ask for %s", r.typeURL, whole)
	}
	for _, field := range []struct {
		name   string
		values []string
	}{
		{"node id or cluster", []string{r.node.GetId(), r.node.GetCluster()}},
		{"type URL, version or nonce", []string{r.typeURL, r.version, r.nonce}},
		{"resource name", r.names},
		{"resource name", slices.Collect(maps.Keys(r.initial))},
	} {
		if slices.ContainsFunc(field.values, func(value string) bool { return len(value) > state.LongestText }) {
			return status.Errorf(codes.InvalidArgument, "a %s is longer than %d bytes; shorten it", field.name, state.LongestText)
		}
	}
	return nil
}
