package rbac_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/cplab/cplab/internal/cluster/rbac"
)

const (
	account = "{apiVersion: v1, kind: ServiceAccount, metadata: {name: me, namespace: ops}}"
	me      = "{kind: ServiceAccount, name: me, namespace: ops}"
	getPods = `{apiGroups: [""], resources: [pods], verbs: [get]}`
	getPod  = "GET /api/v1/namespaces/ops/pods/one"
)

func object(kind, metadata, rest string) string {
	return "\n---\n{apiVersion: rbac.authorization.k8s.io/v1, kind: " + kind + ", metadata: {" + metadata + "}, " + rest + "}"
}

func role(kind, rules string) string {
	return object(kind, "name: r, namespace: ops", "rules: ["+rules+"]")
}

func bind(kind, roleKind, subject string) string {
	return object(kind, "name: b, namespace: ops", "roleRef: {kind: "+roleKind+", name: r}, subjects: ["+subject+"]")
}

func everywhere(rules string) string {
	return role("ClusterRole", rules) + bind("ClusterRoleBinding", "ClusterRole", me)
}

func TestCheck(t *testing.T) {
	parser := request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}
	for name, c := range map[string]struct{ file, requests, denied, unused, wildcards string }{
		"allowed":   {file: everywhere(getPods), requests: getPod + ";GET /apis/apps/v1;GET /version"},
		"other URL": {file: everywhere(""), requests: "GET /metrics", denied: "get /metrics"},
		"verb, one of each name": {
			file: everywhere(getPods), requests: "DELETE /api/v1/namespaces/ops/pods/b;DELETE /api/v1/namespaces/ops/pods/a", denied: "delete pods/a -n ops",
		},
		"group":       {file: everywhere(getPods), requests: "GET /apis/x.io/v1/namespaces/ops/pods/a", denied: "get pods.x.io/a -n ops", unused: "pods"},
		"subresource": {file: everywhere(getPods), requests: getPod + "/log", denied: "get pods/one --subresource=log -n ops", unused: "pods"},
		"streamed list": {
			file:     everywhere(`{apiGroups: [""], resources: [pods, secrets], verbs: [watch]}`),
			requests: "GET /api/v1/pods?watch=true&sendInitialEvents=true;GET /api/v1/secrets?watch=true", denied: "list pods -A",
		},
		"names": {
			file:     everywhere(`{apiGroups: [""], resources: [pods], resourceNames: [one], verbs: [get, create]}`),
			requests: getPod + ";" + getPod + "2;POST /api/v1/namespaces/ops/pods", denied: "create pods -n ops;get pods/one2 -n ops",
		},
		"a RoleBinding keeps to its namespace": {
			file:     role("ClusterRole", `{apiGroups: [""], resources: [pods], verbs: [list]}`) + bind("RoleBinding", "ClusterRole", "{kind: ServiceAccount, name: me}"),
			requests: "GET /api/v1/namespaces/ops/pods;GET /api/v1/namespaces/shop/pods;GET /api/v1/pods", denied: "list pods -A;list pods -n shop",
		},
		"another account": {
			file: role("Role", getPods) + bind("RoleBinding", "Role", "{kind: ServiceAccount, name: me, namespace: shop}"), requests: getPod, denied: "get pods/one -n ops",
		},
		"as a user":  {file: role("Role", getPods) + bind("RoleBinding", "Role", `{kind: User, name: "system:serviceaccount:ops:me"}`), requests: getPod},
		"as a group": {file: role("Role", getPods) + bind("RoleBinding", "Role", `{kind: Group, name: "system:serviceaccounts:ops"}`), requests: getPod},
		"aggregated": {
			file: object("ClusterRole", "name: r, labels: {a: b}", "aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}") +
				object("ClusterRole", "name: in, labels: {a: b}", "rules: ["+getPods+"]") +
				object("ClusterRole", "name: out", `rules: [{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}]`) + bind("ClusterRoleBinding", "ClusterRole", me),
			requests: getPod + ";GET /api/v1/pods", denied: "list pods -A",
		},
		"too much": {
			file:     everywhere(`{apiGroups: ["", apps], resources: [pods, pods/finalizers], verbs: [get]}, {apiGroups: [apps], resources: [deployments/scale], verbs: ["*"]}`),
			requests: getPod, unused: "deployments.apps/scale", wildcards: "ClusterRole/r rules[1]",
		},
	} {
		policy, err := rbac.Read("rbac.yaml", []byte(account+c.file), "")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		var requests []rbac.Request
		for line := range strings.SplitSeq(c.requests, ";") {
			method, target, _ := strings.Cut(line, " ")
			r := httptest.NewRequestWithContext(t.Context(), method, target, nil)
			info, err := parser.NewRequestInfo(r)
			if err != nil {
				t.Fatal(err)
			}
			requests = append(requests, rbac.Needs(r, info)...)
		}
		found := policy.Check(requests)
		got := [3]string{strings.Join(found.Denied, ";"), strings.Join(found.Unused, ";"), strings.Join(found.Wildcards, ";")}
		if want := [3]string{c.denied, c.unused, c.wildcards}; got != want {
			t.Errorf("%s: denied, unused and wildcards are %q, want %q", name, got, want)
		}
	}
}

func TestReadNamesMistakes(t *testing.T) {
	two := account + "\n---\n" + strings.Replace(account, "name: me", "name: you", 1)
	for file, want := range map[string]string{
		role("Role", getPods): "has no ServiceAccount",
		two:                   "--account with one of the file's ServiceAccounts: ops/me, ops/you",
		account + role("Role", "{resource: [pods]}"):                             `rbac.yaml:3: strict decoding error: unknown field "rules[0].resource"`,
		account + role("Role", getPods) + bind("ClusterRoleBinding", "Role", me): "rbac.yaml:5: roleRef names Role/r",
		account + strings.Replace(role("Role", getPods), "/v1", "/v1beta1", 1):   "needs apiVersion",
	} {
		if _, err := rbac.Read("rbac.yaml", []byte(file), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if policy, err := rbac.Read("rbac.yaml", []byte(two), "you"); err != nil || policy.Account != "ops/you" {
		t.Errorf("got %q and %v, want ops/you", policy.Account, err)
	}
}
