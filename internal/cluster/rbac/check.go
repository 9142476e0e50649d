// Package rbac compares the roles in a manifest with the requests that a program has made. The
// lab's own cluster allows everything, so this is how a missing permission shows before production.
package rbac

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/component-helpers/auth/rbac/validation"

	"github.com/cplab/cplab/internal/model/state"
)

// everyone is what a cluster's system:discovery and system:basic-user give to every account.
var everyone = []rbacv1.PolicyRule{
	{Verbs: []string{"get"}, NonResourceURLs: []string{
		"/api", "/api/*", "/apis", "/apis/*", "/healthz", "/livez", "/openapi", "/openapi/*", "/readyz", "/version", "/version/",
	}},
	{Verbs: []string{"create"}, APIGroups: []string{"authorization.k8s.io"}, Resources: []string{"selfsubjectaccessreviews", "selfsubjectrulesreviews"}},
	{Verbs: []string{"create"}, APIGroups: []string{"authentication.k8s.io"}, Resources: []string{"selfsubjectreviews"}},
}

// Policy is all that a file grants to one ServiceAccount.
type Policy struct {
	// Account is its namespace/name.
	Account string
	grants  []grant
}

// grant is a role's rules, in the namespace of its binding, or everywhere if that is "".
type grant struct {
	role, namespace string
	rules           []rbacv1.PolicyRule
}

// Check compares the policy with requests.
func (p Policy) Check(requests []Request) state.RBAC {
	denied := map[Request]string{}
	for _, request := range requests {
		if !p.allows(request) {
			text := request.String()
			request.Name = ""
			denied[request] = min(text, cmp.Or(denied[request], text))
		}
	}
	var unused, wildcards []string
	for _, grant := range p.grants {
		for i, rule := range grant.rules {
			if hasWildcard(rule) {
				wildcards = append(wildcards, fmt.Sprintf("%s rules[%d]", grant.role, i))
			}
			unused = append(unused, untouched(rule, requests)...)
		}
	}
	return state.RBAC{Checked: true, Denied: sample(slices.Collect(maps.Values(denied))), Unused: sample(unused), Wildcards: sample(wildcards)}
}

func (p Policy) allows(request Request) bool {
	rules := slices.Clone(everyone)
	for _, grant := range p.grants {
		if grant.namespace == "" || grant.namespace == request.Namespace {
			rules = append(rules, grant.rules...)
		}
	}
	allowed, _ := validation.Covers(rules, []rbacv1.PolicyRule{request.rule()})
	return allowed
}

func hasWildcard(rule rbacv1.PolicyRule) bool {
	return slices.ContainsFunc(slices.Concat(rule.Verbs, rule.APIGroups, rule.Resources, rule.NonResourceURLs), func(word string) bool {
		return strings.Contains(word, "*")
	})
}

// untouched lists the resources that a rule names, and no request does with any verb.
func untouched(rule rbacv1.PolicyRule, requests []Request) (names []string) {
	for _, path := range rule.Resources {
		resource, subresource, _ := strings.Cut(path, "/")
		// Only admission asks for finalizers, on behalf of a write that names the object as an owner.
		touches := func(r Request) bool {
			return (slices.Contains(rule.APIGroups, r.Resource.Group) || slices.Contains(rule.APIGroups, rbacv1.APIGroupAll)) &&
				r.Resource.Resource == resource && (r.Subresource == subresource || subresource == "finalizers")
		}
		if resource == rbacv1.ResourceAll || slices.ContainsFunc(requests, touches) {
			continue
		}
		for _, group := range rule.APIGroups {
			names = append(names, schema.GroupResource{Group: group, Resource: resource}.String()+strings.TrimPrefix(path, resource))
		}
	}
	return names
}

func sample(list []string) []string {
	slices.Sort(list)
	list = slices.Compact(list)
	return list[:min(len(list), state.SampleSize)]
}
