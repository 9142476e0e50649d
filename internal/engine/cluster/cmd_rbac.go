package cluster

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/cluster/rbac"
	"github.com/cplab/cplab/internal/model/state"
)

func (v vocabulary) rbacCommands() *cobra.Command {
	var account string
	check := &cobra.Command{
		Use: "check FILE", Short: i18n.T("Fail if a file's roles would deny any request that the controller has made"),
		Example: "  rbac check rbac.yaml",
		Args:    cmdtree.Exactly(1), ValidArgsFunction: v.Completes(v.FileNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			found, err := v.checkRBAC(cmd, args[0], account)
			v.lab.Store.For(state.ShareRBAC).Update(func() { v.rbac = found })
			return err
		},
	}
	check.Flags().StringVar(&account, "account", "", i18n.T("which ServiceAccount, as `[NAMESPACE/]NAME`, if the file has several"))
	return cmdtree.Group("rbac", i18n.T("The permissions that the controller would need in a real cluster"), check)
}

func (v vocabulary) checkRBAC(cmd *cobra.Command, name, account string) (state.RBAC, error) {
	file, err := v.Files.Read(name)
	if err != nil {
		return state.RBAC{}, err
	}
	policy, err := rbac.Read(file.Path, file.Data, account)
	if err != nil {
		return state.RBAC{}, v.Unreadable(err)
	}
	requests := v.Gate.Accesses()
	if !slices.ContainsFunc(requests, func(r rbac.Request) bool { return r.Path == "" }) {
		return state.RBAC{}, i18n.Errorf("not checked: the actor controller has asked for no resource yet. Start your program with cplab run, and give it work")
	}
	found := policy.Check(requests)
	list := func(items []string) string { return textfile.Printable(strings.Join(items, ", ")) }
	if len(found.Wildcards) > 0 {
		cmd.Println(i18n.T("Rules with a wildcard: %s", list(found.Wildcards)))
	}
	if len(found.Unused) > 0 {
		cmd.Println(i18n.T("Granted, and not touched so far: %s", list(found.Unused)))
	}
	if len(found.Denied) > 0 {
		return found, i18n.Errorf("the ServiceAccount %s would be denied: %s", textfile.Printable(policy.Account), list(found.Denied))
	}
	cmd.Println(i18n.T("The ServiceAccount %s may make every request so far.", textfile.Printable(policy.Account)))
	return found, nil
}
