package gate

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/resource"
)

// largestDetail bounds the memory that the timeline holds on to.
const largestDetail = 64 << 10

func detailOf(message proto.Message, size int) state.Detail {
	if size > largestDetail {
		return func() string { return fmt.Sprintf("# %d bytes, too large to keep", size) }
	}
	return func() string { return resource.Format(secret.StripXDS(message)) }
}
