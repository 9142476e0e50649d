package envoy

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
)

// adminSection tells of the Listener's port. It goes first, since an open quote at the end would swallow it.
const adminSection = "admin: {address: {socket_address: {address: 127.0.0.1, port_value: 0}}}\n"

var errNoAdmin = errors.New("no admin API")

// Refusal is Envoy's own reason for not starting.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return r.Reason }

// AnswerOnce runs the Envoy at path, in dir, with args that have --config-yaml. It
// returns the exact body with which its one Listener answers, or a *Refusal.
func AnswerOnce(ctx context.Context, path, dir string, args []string, launch func(*exec.Cmd) error) (string, error) {
	args = slices.Concat(args, []string{"--log-level", "info"}, commonArgs)
	config := &args[slices.Index(args, "--config-yaml")+1]
	*config = adminSection + *config
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.Env = dir, []string{}
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	p := &Process{}
	err := p.launch(ctx, cmd, launch, func(line string) {
		if strings.HasPrefix(line, "No admin address given") {
			giveUp(errNoAdmin)
		}
	})
	if errors.Is(err, errNoAdmin) {
		return "", i18n.Errorf("Envoy starts, but its arguments replace the admin section, by which the lab finds its port")
	} else if err != nil {
		return "", p.refusalOr(err)
	}
	defer p.kill()

	// The admin API answers only once the workers have started, and so the Listener listens.
	var listeners listenerStatuses
	if err := read(ctx, p, "/listeners?format=json", &listeners); err != nil {
		// It may be on its way out, having refused a part that it reads after the admin API's.
		defer context.AfterFunc(ctx, p.kill)()
		return "", p.refusalOr(err)
	}
	if len(listeners.Statuses) != 1 {
		return "", i18n.Errorf("Envoy has %d Listeners, and not one", len(listeners.Statuses))
	}
	address := net.JoinHostPort("127.0.0.1", strconv.Itoa(listeners.Statuses[0].Address.Socket.Port))
	status, body, err := p.get(ctx, address, address, "/", state.LongestText)
	if err == nil && status != http.StatusOK {
		err = fmt.Errorf("%d %s", status, http.StatusText(status))
	}
	return string(body), err
}

// refusalOr returns what an Envoy that has ended said of its configuration, or else err.
func (p *Process) refusalOr(err error) error {
	if p.Process == nil {
		return fault.Environment.Wrap(err)
	}
	// It exits with 1 for a configuration or a flag that it refuses, and its last line says why.
	if ended, _ := p.Wait(); ended.ExitCode() == 1 && len(p.Warnings()) > 0 {
		return &Refusal{Reason: p.Warnings()[len(p.Warnings())-1]}
	}
	return fault.Environment.Wrap(i18n.Errorf("%s did not start: %v", "Envoy", err))
}
