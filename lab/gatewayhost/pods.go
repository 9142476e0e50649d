package gatewayhost

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/cplab/cplab/lab/api"
	"github.com/cplab/cplab/lab/controller"
)

const (
	// ByInstance is the index of Pods by the UID of their GatewayInstance.
	ByInstance = "instance"
	// PortName names the container port on which a gateway's Pod answers.
	PortName = "grpc"
)

func instanceUID(obj any) ([]string, error) {
	if uid, ok := obj.(*corev1.Pod).Labels[controller.InstanceLabel]; ok {
		return []string{uid}, nil
	}
	return nil, nil
}

// ReadyPods returns the Pods of instance that can take a request, whichever spec
// they run. They are sorted, since an index returns them in no order.
func (p *Plane) ReadyPods(instance *api.GatewayInstance) ([]*corev1.Pod, error) {
	indexed, err := p.Pods.ByIndex(ByInstance, string(instance.UID))
	var pods []*corev1.Pod
	for _, obj := range indexed {
		if pod := obj.(*corev1.Pod); pod.Namespace == instance.Namespace && ready(pod) {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, func(a, b *corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	return pods, err
}

func ready(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && port(pod) != 0 && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

func port(pod *corev1.Pod) uint32 {
	for _, container := range pod.Spec.Containers {
		for _, port := range container.Ports {
			if port.Name == PortName {
				return uint32(port.ContainerPort)
			}
		}
	}
	return 0
}

// RolledOut reports whether pods are as many as instance wants, and all run its message.
func RolledOut(instance *api.GatewayInstance, pods []*corev1.Pod) bool {
	args := controller.EnvoyArgs(instance.Spec.Message)
	outdated := func(pod *corev1.Pod) bool {
		return !slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool { return slices.Equal(c.Args, args) })
	}
	return len(pods) == int(instance.Spec.Replicas) && !slices.ContainsFunc(pods, outdated)
}
