package cluster

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"go.yaml.in/yaml/v3"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

func (v vocabulary) webhookCommands() *cobra.Command {
	return cmdtree.Group("webhook", i18n.T("The mutating admission webhook that the lab plays"),
		engine.Assigns(v.webhookSetCommand()), v.webhookLoadCommand(), &cobra.Command{
			Use: "clear", Short: i18n.T("Remove every rule"), Args: cmdtree.Exactly(0),
			Run: func(*cobra.Command, []string) { v.Gate.SetWebhook(nil) },
		})
}

func (v vocabulary) webhookSetCommand() *cobra.Command {
	var when string
	cmd := &cobra.Command{
		Use: "set KIND FIELD=VALUE", Short: i18n.T("Set a field, or insert an item of a list, in each object that is written and has its parent; null removes a field"),
		Example: "  webhook set deployments spec.template.spec.containers.0.image=mirror.example/envoy\n  webhook set gi spec.message=null --when ''",
		Args:    cmdtree.Exactly(2), ValidArgsFunction: v.Completes(resourceNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			field, value, err := parseAssignment(args[1])
			if err != nil {
				return err
			}
			rule := state.WebhookRule{Resource: args[0], Field: field, Set: state.JSONText(value)}
			if cmd.Flags().Changed("when") {
				rule.When = state.JSONText(parseValue(when))
			}
			if err := v.resolveWebhookRule(&rule); err != nil {
				return err
			}
			others := slices.DeleteFunc(v.Gate.Webhook(), func(old state.WebhookRule) bool {
				return old.Resource == rule.Resource && old.Field == rule.Field && old.When == rule.When
			})
			v.Gate.SetWebhook(append(others, rule))
			return nil
		},
	}
	cmd.Flags().StringVar(&when, "when", "", i18n.T("replace only this value"))
	return cmd
}

// webhookFile is what webhook load reads. A node tells null and "" from absent.
type webhookFile struct {
	Rules []struct {
		Kind  string    `yaml:"kind"`
		Field string    `yaml:"field"`
		When  yaml.Node `yaml:"when"`
		Set   yaml.Node `yaml:"set"`
	} `yaml:"rules"`
}

func (v vocabulary) webhookLoadCommand() *cobra.Command {
	return &cobra.Command{
		Use: "load FILE", Short: i18n.T("Replace the rules with a file's, each of which has kind, field, set and perhaps when"),
		Example: "  webhook load webhook.yaml",
		Args:    cmdtree.Exactly(1), ValidArgsFunction: v.Completes(v.FileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			file, err := v.Files.Read(args[0])
			if err != nil {
				return err
			}
			var parsed webhookFile
			if err := textfile.DecodeYAML(file.Path, file.Data, &parsed); err != nil {
				return v.Unreadable(err)
			}
			var rules []state.WebhookRule
			for i, entry := range parsed.Rules {
				rule := state.WebhookRule{Resource: entry.Kind, Field: entry.Field, Set: nodeJSON(entry.Set), When: nodeJSON(entry.When)}
				if rule.Resource == "" || rule.Field == "" || rule.Set == "" {
					return textfile.Errorf(file.Path, entry.Set.Line, "%s", i18n.T("rule %d needs kind, field and set", i+1))
				}
				if err := v.resolveWebhookRule(&rule); err != nil {
					return textfile.Errorf(file.Path, entry.Set.Line, "%w", err)
				}
				rules = append(rules, rule)
			}
			v.Gate.SetWebhook(rules)
			return nil
		},
	}
}

// nodeJSON returns "" for a node that is absent.
func nodeJSON(node yaml.Node) string {
	var value any
	if node.IsZero() || node.Decode(&value) != nil {
		return ""
	}
	return state.JSONText(value)
}

// resolveWebhookRule checks a rule, and turns its kind into a plural name.
func (v vocabulary) resolveWebhookRule(rule *state.WebhookRule) error {
	if slices.Contains(strings.Split(rule.Field, "."), "") || strings.ContainsAny(rule.Field, "[]") {
		return fault.Usage.Wrap(i18n.Errorf("write the field %q with dots, such as spec.ports.0.name", rule.Field))
	}
	kind, err := v.user.Kind(rule.Resource)
	rule.Resource = kind.Resource.Resource
	return err
}
