package rbac

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/cluster/objects"
)

const clusterRole = "ClusterRole"

// key names an object. Its namespace is "" if its kind has none.
type key struct{ kind, namespace, name string }

type binding struct {
	rbacv1.RoleBinding
	line int
}

// file is the objects that bear on RBAC. A Role has a subset of a ClusterRole's fields.
type file struct {
	accounts []key
	roles    map[key]rbacv1.ClusterRole
	bindings map[key]binding
}

// Read returns what a file grants to the ServiceAccount that it defines, which account picks if it has several.
// An object that needs a namespace and names none is in default.
func Read(name string, data []byte, account string) (Policy, error) {
	manifests, err := objects.Read(name, data)
	if err != nil {
		return Policy{}, err
	}
	f := file{roles: map[key]rbacv1.ClusterRole{}, bindings: map[key]binding{}}
	for _, manifest := range manifests {
		if err := f.add(manifest); err != nil {
			return Policy{}, textfile.Errorf(name, manifest.Line, "%w", err)
		}
	}
	subject, err := f.account(account)
	if err != nil {
		return Policy{}, textfile.Errorf(name, 0, "%w", err)
	}
	policy := Policy{Account: subject.namespace + "/" + subject.name}
	for at, b := range f.bindings {
		if !slices.ContainsFunc(b.Subjects, func(s rbacv1.Subject) bool { return includes(s, at.namespace, subject) }) {
			continue
		}
		role := key{b.RoleRef.Kind, at.namespace, b.RoleRef.Name}
		if role.kind == clusterRole {
			role.namespace = ""
		}
		if _, defined := f.roles[role]; !defined {
			return Policy{}, textfile.Errorf(name, b.line, "%s", i18n.T("roleRef names %s/%s, which is not in the file. A Role needs a RoleBinding in its own namespace", role.kind, role.name))
		}
		policy.grants = append(policy.grants, f.grants(role, at.namespace, map[key]bool{})...)
	}
	return policy, nil
}

func (f *file) add(manifest objects.Manifest) (err error) {
	at := key{manifest.GetKind(), cmp.Or(manifest.GetNamespace(), metav1.NamespaceDefault), manifest.GetName()}
	if strings.HasPrefix(at.kind, clusterRole) {
		at.namespace = ""
	}
	decode := func(into runtime.Object) error {
		if manifest.GroupVersionKind().GroupVersion() != rbacv1.SchemeGroupVersion {
			return i18n.Errorf("a %s needs apiVersion: %s", at.kind, rbacv1.SchemeGroupVersion.String())
		}
		return runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(manifest.Object, into, true)
	}
	switch at.kind {
	case rbacv1.ServiceAccountKind:
		f.accounts = append(f.accounts, at)
	case "Role", clusterRole:
		var role rbacv1.ClusterRole
		err = decode(&role)
		f.roles[at] = role
	case "RoleBinding", "ClusterRoleBinding":
		b := binding{line: manifest.Line}
		err = decode(&b.RoleBinding)
		f.bindings[at] = b
	}
	return err
}

func (f *file) account(wanted string) (key, error) {
	matching := slices.DeleteFunc(slices.Clone(f.accounts), func(account key) bool {
		return !slices.Contains([]string{"", account.name, account.namespace + "/" + account.name}, wanted)
	})
	switch {
	case len(matching) == 1:
		return matching[0], nil
	case len(f.accounts) == 0:
		return key{}, i18n.Errorf("the file has no ServiceAccount. Put the account, its roles and their bindings in one file")
	}
	var names []string
	for _, account := range f.accounts {
		names = append(names, account.namespace+"/"+account.name)
	}
	return key{}, i18n.Errorf("give --account with one of the file's ServiceAccounts: %s", strings.Join(names, ", "))
}

// includes reports whether a subject of a binding in namespace stands for account.
func includes(subject rbacv1.Subject, namespace string, account key) bool {
	switch subject.Kind {
	case rbacv1.UserKind:
		return serviceaccount.MatchesUsername(account.namespace, account.name, subject.Name)
	case rbacv1.GroupKind:
		return subject.Name == user.AllAuthenticated || slices.Contains(serviceaccount.MakeGroupNames(account.namespace), subject.Name)
	}
	return account == key{subject.Kind, cmp.Or(subject.Namespace, namespace), subject.Name}
}

// grants returns a role's rules, or those of the ClusterRoles that it aggregates.
func (f *file) grants(at key, namespace string, seen map[key]bool) (grants []grant) {
	role := f.roles[at]
	if role.AggregationRule == nil {
		return []grant{{role: at.kind + "/" + at.name, namespace: namespace, rules: role.Rules}}
	}
	seen[at] = true
	for other := range f.roles {
		selects := func(written metav1.LabelSelector) bool {
			selector, err := metav1.LabelSelectorAsSelector(&written)
			return err == nil && selector.Matches(labels.Set(f.roles[other].Labels))
		}
		if other.kind == clusterRole && !seen[other] && slices.ContainsFunc(role.AggregationRule.ClusterRoleSelectors, selects) {
			grants = append(grants, f.grants(other, namespace, seen)...)
		}
	}
	return grants
}
