package rollout

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine/code"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/gatewayhost"
	"github.com/cplab/cplab/lab/wire"
)

func (v vocabulary) programmedCommand() *cobra.Command {
	var reason string
	cmd := &cobra.Command{
		Use: "programmed VERSION [TYPE=ACKED[,NACKED]...]", Short: i18n.T("Call the function that decides Programmed, with answers that you make up"),
		Example: "  programmed v2 LDS=v2 RDS=v2 CDS=v1,v2 EDS=v2", Args: cmdtree.AtLeast(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			answers, err := parseAnswers(args[1:], reason)
			if err != nil {
				return err
			}
			condition, err := code.Call(cmd.Context(), v.code, wire.GatewayProgrammed, wire.ProgrammedCall{Version: args[0], Answers: answers})
			if err != nil {
				return err
			}
			cmd.Printf("%s=%s %s: %s\n", condition.Type, condition.Status, condition.Reason, condition.Message)
			return nil
		},
	}
	cmd.Flags().StringVar(&reason, "reason", "bad", i18n.T("the reason in each NACK, which is followed by its type and version; '' for none"))
	return cmd
}

func parseAnswers(words []string, reason string) (map[string]wire.Answer, error) {
	answers := map[string]wire.Answer{}
	for _, word := range words {
		typ, versions, assigns := strings.Cut(word, "=")
		typeURL := resource.TypeURL(typ)
		if !assigns || !slices.Contains(gatewayhost.Types, typeURL) {
			return nil, fault.Usage.Wrap(i18n.Errorf("write %q as TYPE=ACKED or TYPE=ACKED,NACKED, where TYPE is LDS, RDS, CDS or EDS", word))
		}
		var answer wire.Answer
		if answer.Accepted, answer.Rejected, _ = strings.Cut(versions, ","); answer.Rejected != "" && reason != "" {
			answer.Reason = reason + " " + typ + " " + answer.Rejected
		}
		answers[typeURL] = answer
	}
	return answers, nil
}
