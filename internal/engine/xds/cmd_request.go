package xds

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/status"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/client"
)

const (
	// hopelessWait bounds a request by a client that is known to lack a resource.
	// It fails however long it is given, and grpc-go would give it 15 seconds.
	hopelessWait = 200 * time.Millisecond
	untilPace    = 2 * time.Millisecond
)

func (v vocabulary) clientRequestCommand() *cobra.Command {
	var path, until, listener string
	var count uint
	cmd := &cobra.Command{
		Use: "request NAME", Short: i18n.T("Make real requests through a gRPC client or an Envoy, and show who answers"),
		Example: "  client request old\n  client request old --until green",
		Args:    cmdtree.Exactly(1), ValidArgsFunction: v.Completes(StreamNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := v.client(args[0])
			if err != nil {
				return err
			}
			caller, ok := c.(client.Caller)
			if !ok {
				return fault.Usage.Wrap(i18n.Errorf("%s is a subscriber, which carries no traffic; start a client without --subscriber", args[0]))
			}
			call := caller.Request
			if proxy, ok := c.(*client.Envoy); ok {
				call = func(ctx context.Context, path string) (string, error) {
					return proxy.RequestThrough(ctx, listener, path)
				}
			} else if listener != "" {
				return fault.Usage.Wrap(i18n.Errorf("--listener is for an Envoy; a gRPC client has the one Listener that it dials"))
			}
			hopeless := func() bool { return c.Kind() == state.ClientGRPC && v.Gate.Waiting(args[0]) }
			send := func() state.Request { return v.request(cmd.Context(), call, path, hopeless()) }
			if until != "" {
				v.repeatUntil(cmd.Context(), send, until)
			}
			var replies []string
			var last state.Request
			for i := uint(0); i < count && last.Error == "" && cmd.Context().Err() == nil; i++ {
				last = send()
				v.recordRequest(args[0], last)
				replies = append(replies, last.Reply)
			}
			cmd.Println(strings.TrimSpace(strings.Join(replies, " ") + "  " + last.Error))
			if until != "" && last.Reply != until {
				return i18n.Errorf("%s should be answered by %s, but got: %s", args[0], until, cmp.Or(last.Error, last.Reply))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&path, "path", "/orders/Get", i18n.T("the RPC's path, which routes match on"))
	cmd.Flags().StringVar(&listener, "listener", "", i18n.T("which of an Envoy's Listeners to call (default: the one named as its target, or the first)"))
	cmd.Flags().StringVar(&until, "until", "", i18n.T(`first wait until this backend, or "error", is the answer`))
	cmd.Flags().UintVar(&count, "count", 3, i18n.T("how many requests to make; it stops at the first error"))
	return cmd
}

// repeatUntil asks again and again, because grpc-go ACKs an update before it
// uses it, and nothing but a reply shows when it does.
func (v vocabulary) repeatUntil(ctx context.Context, send func() state.Request, reply string) {
	ctx, cancel := v.lab.WithPatience(ctx, v.lab.Patience(), engine.ErrOutOfPatience)
	defer cancel()
	pace := time.NewTicker(untilPace)
	defer pace.Stop()
	for send().Reply != reply {
		select {
		case <-pace.C:
		case <-ctx.Done():
			return
		}
	}
}

func (v vocabulary) request(ctx context.Context, call func(context.Context, string) (string, error), path string, hopeless bool) state.Request {
	ctx, cancel := v.lab.WithPatience(ctx, v.lab.Patience(), engine.ErrOutOfPatience)
	defer cancel()
	if hopeless {
		ctx, cancel = context.WithTimeout(ctx, hopelessWait)
		defer cancel()
	}
	reply, err := call(ctx, path)
	if err != nil && errors.Is(context.Cause(ctx), engine.ErrOutOfPatience) {
		err = status.FromContextError(context.DeadlineExceeded).Err()
	}
	if err == nil {
		return state.Request{Path: path, Reply: reply}
	}
	if failure, isRPC := status.FromError(err); isRPC {
		err = fmt.Errorf("%s: %s", failure.Code(), failure.Message())
	}
	return state.Request{Path: path, Reply: state.ReplyError, Error: state.Clip(err.Error())}
}
