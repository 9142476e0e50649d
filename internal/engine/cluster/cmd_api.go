package cluster

import (
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/apigate"
	"github.com/cplab/cplab/internal/model/state"
)

func (v vocabulary) apiCommands() *cobra.Command {
	hold, _ := v.ruleCommand("hold", i18n.T("Hold the next request that matches, until api release"))
	hold.Example = "  api hold deployments\n  api hold gatewayinstances/status"

	fail, failure := v.ruleCommand("fail", i18n.T("Answer the next request that matches with an error"))
	fail.Example = "  api fail pods --status 500"
	fail.Flags().IntVar(&failure.Status, "status", http.StatusInternalServerError, i18n.T("the HTTP status, from 400 to 599"))

	return cmdtree.Group("api", i18n.T("The gate in front of the API server"), hold, fail, &cobra.Command{
		Use: "release", Short: i18n.T("Let held requests go on, and remove every rule"), Args: cmdtree.Exactly(0),
		Run: func(cmd *cobra.Command, _ []string) {
			requests, rules := v.Gate.Release()
			cmd.Println(i18n.T("Requests released: %d. Rules removed: %d.", requests, rules))
		},
	})
}

func resourceNames(*state.State) []string {
	return []string{"configmaps", "deployments", "gatewayinstances", "gatewayinstances/status", "pods", "secrets"}
}

func (v vocabulary) ruleCommand(verb, short string) (*cobra.Command, *state.Rule) {
	rule := &state.Rule{Actor: apigate.Controller, Verb: "write"}
	cmd := &cobra.Command{
		Use: verb + " RESOURCE[/status]", Short: short, Args: cmdtree.Exactly(1), ValidArgsFunction: v.Completes(resourceNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := v.addRule(verb, *rule, args[0])
			if warning := v.absence(rule.Actor); err == nil && warning != "" {
				cmd.Println(warning)
			}
			return err
		},
	}
	// The user's own requests are left out: a held command would block api release.
	cmdtree.BareChoice(cmd.Flags(), &rule.Actor, "actor", i18n.T("whose requests"), apigate.Controller, apigate.Kubectl)
	cmdtree.BareChoice(cmd.Flags(), &rule.Verb, "verb", i18n.T("which requests"), apigate.Verbs...)
	cmd.Flags().IntVar(&rule.Times, "times", 1, i18n.T("how many requests; 0 for all until api release"))
	cmd.Flags().StringVar(&rule.Name, "name", "", i18n.T("only those for the object `[NAMESPACE/]NAME`"))
	cmd.Flags().IntVar(&rule.After, "after", 0, i18n.T("let this many pass first"))
	cmd.Flags().BoolVar(&rule.Reply, "reply", false, i18n.T("let the server carry it out, and act on its reply"))
	return cmd, rule
}

func (v vocabulary) addRule(verb string, rule state.Rule, resource string) error {
	if verb == "fail" && (rule.Status < 400 || rule.Status > 599) || rule.Times < 0 {
		return fault.Usage.Wrap(i18n.Errorf("--status must be from 400 to 599, and --times must not be negative"))
	}
	if rule.After < 0 {
		return fault.Usage.Wrap(i18n.Errorf("--after must not be negative"))
	}
	rule.Name = state.ShortKey(rule.Name)
	name, subresource, _ := strings.Cut(resource, "/")
	kind, err := v.user.Kind(name)
	if err != nil {
		return err
	}
	rule.Resource = kind.Resource.Resource
	if subresource == "status" || subresource == "scale" {
		rule.Resource += "/" + subresource
	} else if subresource != "" {
		return fault.Usage.Wrap(i18n.Errorf("write %s or %[1]s/status, and give an object with --name", rule.Resource))
	}
	v.Gate.AddRule(rule)
	return nil
}
