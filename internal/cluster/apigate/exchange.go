package apigate

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	crdscheme "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/scheme"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	k8syaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/instances"
	"github.com/cplab/cplab/internal/model/state"
)

// largestDetail bounds the memory that the timeline holds on to.
const largestDetail = 64 << 10

var requestParser = request.RequestInfoFactory{APIPrefixes: sets.NewString("api", "apis"), GrouplessAPIPrefixes: sets.NewString("api")}

// exchange is one request for a resource.
type exchange struct {
	actor       string
	method      string
	verb        string
	resource    schema.GroupResource
	subresource string
	namespace   string
	name        string
	dryRun      bool
	contentType string
	body        []byte                     // as JSON or YAML
	sent        *unstructured.Unstructured // nil unless the body is a whole object
	before      *unstructured.Unstructured // what an update or a patch found, if anything
	replyRule   *state.Rule                // the one that holds or replaces its reply
	admitted    []string                   // the fields that the webhook changed

	version string
	program bool  // see isProgram
	arrived int64 // by the clock of the readLog
	shown   bool  // a program may have read what it wrote, before its own reply came
}

// newExchange returns nil for a request that the gate only passes on.
func newExchange(actor string, r *http.Request) *exchange {
	info, err := requestParser.NewRequestInfo(r)
	if err != nil || !info.IsResourceRequest || !slices.Contains([]string{"", "status", "scale"}, info.Subresource) {
		return nil
	}
	return &exchange{
		actor: actor, method: r.Method, verb: info.Verb, dryRun: r.URL.Query().Has("dryRun"),
		resource: schema.GroupResource{Group: info.APIGroup, Resource: info.Resource}, subresource: info.Subresource,
		namespace: info.Namespace, name: info.Name, version: info.APIVersion, program: isProgram(actor, r),
	}
}

func (x *exchange) setBody(body []byte, contentType string) {
	x.contentType, _, _ = strings.Cut(contentType, ";")
	if x.contentType == runtime.ContentTypeProtobuf {
		object, kind, err := scheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
		if runtime.IsNotRegisteredError(err) {
			object, kind, err = crdscheme.Codecs.UniversalDeserializer().Decode(body, nil, nil)
		}
		if err != nil {
			return // the server will say what is wrong with it
		}
		object.GetObjectKind().SetGroupVersionKind(*kind)
		body, _ = json.Marshal(object)
	}
	x.body, x.sent = body, decodeObject(body)
	if x.name == "" && x.sent != nil {
		x.name = x.sent.GetName()
	}
}

// fields decodes the body afresh. It returns nil unless that has the shape of an object.
func (x *exchange) fields() (fields map[string]any) {
	if x.contentType == string(types.StrategicMergePatchType) || k8syaml.Unmarshal(x.body, &fields) != nil {
		return nil
	}
	return fields
}

func decodeObject(body []byte) *unstructured.Unstructured {
	object := &unstructured.Unstructured{}
	if object.UnmarshalJSON(body) != nil {
		return nil
	}
	return object
}

func (x *exchange) writes() bool { return x.method != http.MethodGet && x.method != http.MethodHead }

func (x *exchange) deletes() bool { return x.method == http.MethodDelete }

// custom reports whether a CRD defines the resource.
func (x *exchange) custom() bool {
	return strings.Contains(x.resource.Group, ".") && !strings.HasSuffix(x.resource.Group, ".k8s.io")
}

// path is the resource as a rule names it.
func (x *exchange) path() string {
	return strings.TrimSuffix(x.resource.Resource+"/"+x.subresource, "/")
}

func (x *exchange) subject() string { return state.Subject(x.namespace, x.name) }

func (x *exchange) newEvent(kind string, object *unstructured.Unstructured, outcome i18n.Message) state.Event {
	method := x.method
	if x.verb == "watch" || x.verb == "list" {
		method = strings.ToUpper(x.verb)
	}
	event := state.Event{Source: state.SourceAPI, Kind: kind, Actor: x.actor, Type: x.path(), Subject: x.subject()}
	if object != nil {
		event.GistMessage, event.Version = instances.Gist(object, x.subresource), object.GetResourceVersion()
	}
	target := slices.DeleteFunc([]string{x.resource.Resource, x.subject(), x.subresource}, func(part string) bool { return part == "" })
	event.Message = withGist(i18n.Verbatim(method+" "+strings.Join(target, "/")).Then(outcome), event.GistMessage)
	return event
}

func withGist(line, gist i18n.Message) i18n.Message {
	if gist.English() == "" {
		return line
	}
	return line.Then(i18n.Verbatim("  "), gist)
}

func (x *exchange) heldEvent() state.Event { return x.newEvent("held", x.sent, i18n.Say("  held")) }

func (x *exchange) event(status int, reply *unstructured.Unstructured) state.Event {
	failed := status >= http.StatusBadRequest
	if failed {
		reply = x.sent
	}
	event := x.newEvent(x.verb, reply, i18n.Verbatim(fmt.Sprint("  ", status)))
	event.Status, event.Failed = status, failed
	if x.dryRun {
		event.Message = event.Message.Then(i18n.Verbatim(" (dry run)"))
	}
	if len(x.admitted) > 0 {
		event.Message = event.Message.Then(i18n.Say(" (changed by the lab's webhook)"))
	}
	return event
}

func (x *exchange) detail(reply []byte) state.Detail {
	return detailOf(section{"request", x.request()}, section{"reply", x.reply(reply)})
}

type section struct {
	title string
	body  []byte
}

func detailOf(sections ...section) state.Detail {
	for i, s := range sections {
		if len(s.body) > largestDetail {
			sections[i].body = fmt.Appendf(nil, "%d bytes, too large to keep", len(s.body))
		}
	}
	return func() string {
		var text strings.Builder
		for _, s := range sections {
			if len(s.body) > 0 {
				fmt.Fprintf(&text, "# %s\n%s\n", s.title, readable(s.body))
			}
		}
		return text.String()
	}
}

// readable turns JSON into YAML, without the managedFields that would fill the screen.
func readable(body []byte) []byte {
	if object := decodeObject(body); object != nil {
		object.SetManagedFields(nil)
		body, _ = object.MarshalJSON()
	}
	if converted, err := yaml.JSONToYAML(body); err == nil {
		return converted
	}
	return body
}
