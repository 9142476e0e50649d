package instances

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/cplab/cplab/internal/cluster/envoyargs"
	"github.com/cplab/cplab/internal/model/state"
)

// deployed reads from a Deployment what its Envoy would do.
func deployed(u *unstructured.Unstructured) state.Applied {
	applied := state.Applied{Exists: true, Replicas: 1, Error: "no container has the argument --config-yaml"}
	var deployment appsv1.Deployment
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(u.Object, &deployment); err != nil {
		applied.Error = err.Error() // a request's body, which the server will refuse
		return applied
	}
	if replicas := deployment.Spec.Replicas; replicas != nil {
		applied.Replicas = int64(*replicas)
	}
	applied.Ready = int64(deployment.Status.ReadyReplicas)
	for _, container := range deployment.Spec.Template.Spec.Containers {
		written, expanded, found := envoyargs.Config(container)
		if !found {
			continue
		}
		applied.Image, applied.Written, applied.Expanded, applied.Error = container.Image, fromMessage(written), fromMessage(expanded), ""
		var err error
		if applied.Message, err = envoyargs.Reply(expanded); err != nil {
			applied.Error = err.Error()
		}
		break
	}
	return applied
}

// fromMessage cuts off the part of a configuration that comes before the message.
func fromMessage(config string) string {
	return strings.TrimSuffix(config[max(0, strings.Index(config, "inline_")):], "\n")
}
