package rbac

import (
	"net/http"
	"strconv"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
)

// Request is what an authorizer is asked.
type Request struct {
	Verb        string
	Resource    schema.GroupResource
	Subresource string
	// Namespace is "" across all of them. Name is "" for a POST, whose body the authorizer does not see.
	Namespace, Name string
	// Path stands in place of those, for such as /metrics.
	Path string
}

// Needs returns the permissions that an HTTP request calls for.
func Needs(r *http.Request, info *request.RequestInfo) []Request {
	if !info.IsResourceRequest {
		return []Request{{Verb: info.Verb, Path: info.Path}}
	}
	asked := Request{
		Verb: info.Verb, Resource: schema.GroupResource{Group: info.APIGroup, Resource: info.Resource},
		Subresource: info.Subresource, Namespace: info.Namespace, Name: info.Name,
	}
	// An informer that streams its list falls back on a plain one where the server cannot.
	if streams, _ := strconv.ParseBool(r.URL.Query().Get("sendInitialEvents")); streams && asked.Verb == "watch" {
		list := asked
		list.Verb = "list"
		return []Request{asked, list}
	}
	return []Request{asked}
}

// String returns the arguments with which kubectl auth can-i asks the same.
func (r Request) String() string {
	if r.Path != "" {
		return r.Verb + " " + r.Path
	}
	text := r.Verb + " " + r.Resource.String()
	if r.Name != "" {
		text += "/" + r.Name
	}
	if r.Subresource != "" {
		text += " --subresource=" + r.Subresource
	}
	if r.Namespace == "" {
		return text + " -A"
	}
	return text + " -n " + r.Namespace
}

// rule returns the narrowest rule that allows r.
func (r Request) rule() rbacv1.PolicyRule {
	if r.Path != "" {
		return rbacv1.PolicyRule{Verbs: []string{r.Verb}, NonResourceURLs: []string{r.Path}}
	}
	rule := rbacv1.PolicyRule{Verbs: []string{r.Verb}, APIGroups: []string{r.Resource.Group}, Resources: []string{r.Resource.Resource}}
	if r.Subresource != "" {
		rule.Resources[0] += "/" + r.Subresource
	}
	if r.Name != "" {
		rule.ResourceNames = []string{r.Name}
	}
	return rule
}
