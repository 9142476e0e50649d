package cli

import (
	"net"
	"strconv"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/lesson/course"
	"github.com/cplab/cplab/internal/model/state"
)

// upstreamLab is the free lab in front of someone's own xDS server. args are those of up.
func upstreamLab(address string, args []string) (*course.Chapter, error) {
	host, port, _ := net.SplitHostPort(address) // on an error, both are ""
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" {
		return nil, fault.Usage.Wrap(i18n.Errorf("--xds-upstream takes HOST:PORT, such as 127.0.0.1:18000, not %q", address))
	}
	if len(args) > 0 && args[0] != state.PartXDS {
		return nil, fault.Usage.Wrap(i18n.Errorf("--xds-upstream makes a lab of its own; leave out %s", args[0]))
	}
	return &course.Chapter{Parts: []string{state.PartXDS}, View: "streams"}, nil
}
