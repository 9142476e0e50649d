package embedded

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metatable "k8s.io/apimachinery/pkg/api/meta/table"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
)

const none = "<none>"

// table is what kubectl get shows of a kind, beside its name and age. The headers
// in wide are for -o wide, and come last in cells.
type table[T runtime.Object] struct {
	headers, wide []string
	cells         func(T) []string
}

// ConvertToTable implements rest.TableConvertor.
func (t table[T]) ConvertToTable(_ context.Context, object, options runtime.Object) (*metav1.Table, error) {
	result := &metav1.Table{}
	if asked, ok := options.(*metav1.TableOptions); !ok || asked == nil || !asked.NoHeaders {
		for i, header := range slices.Concat([]string{"Name"}, t.headers, []string{"Age"}, t.wide) {
			column := metav1.TableColumnDefinition{Name: header, Type: "string"}
			if i > len(t.headers)+1 {
				column.Priority = 1
			}
			result.ColumnDefinitions = append(result.ColumnDefinitions, column)
		}
		result.ColumnDefinitions[0].Format = "name"
	}
	if list, err := meta.ListAccessor(object); err == nil {
		result.ResourceVersion, result.Continue, result.RemainingItemCount = list.GetResourceVersion(), list.GetContinue(), list.GetRemainingItemCount()
	} else {
		result.ResourceVersion = object.(metav1.Object).GetResourceVersion()
	}
	var err error
	result.Rows, err = metatable.MetaToTableRow(object, func(item runtime.Object, _ metav1.Object, name, age string) ([]any, error) {
		row := []any{name}
		for _, cell := range slices.Insert(t.cells(item.(T)), len(t.headers), age) {
			row = append(row, cell)
		}
		return row, nil
	})
	return result, err
}

func joined[T any](items []T, describe func(T) string) string {
	var words []string
	for _, item := range items {
		words = append(words, describe(item))
	}
	return cmp.Or(strings.Join(words, ","), none)
}

var (
	namespaceTable = table[*corev1.Namespace]{headers: []string{"Status"}, cells: func(n *corev1.Namespace) []string {
		return []string{phase(n, string(n.Status.Phase))}
	}}
	configMapTable = table[*corev1.ConfigMap]{headers: []string{"Data"}, cells: func(c *corev1.ConfigMap) []string {
		return []string{fmt.Sprint(len(c.Data) + len(c.BinaryData))}
	}}
	secretTable = table[*corev1.Secret]{headers: []string{"Type", "Data"}, cells: func(s *corev1.Secret) []string {
		return []string{string(s.Type), fmt.Sprint(len(s.Data))}
	}}
	eventTable = table[*corev1.Event]{headers: []string{"Type", "Reason", "Object", "Message"}, cells: func(e *corev1.Event) []string {
		return []string{e.Type, e.Reason, strings.ToLower(e.InvolvedObject.Kind) + "/" + e.InvolvedObject.Name, e.Message}
	}}
	podTable        = table[*corev1.Pod]{[]string{"Ready", "Status", "Restarts"}, []string{"IP", "Node"}, podCells}
	serviceTable    = table[*corev1.Service]{[]string{"Type", "Cluster-IP", "External-IP", "Port(s)"}, []string{"Selector"}, serviceCells}
	quotaTable      = table[*corev1.ResourceQuota]{[]string{"Request", "Limit"}, nil, quotaCells}
	deploymentTable = table[*appsv1.Deployment]{[]string{"Ready", "Up-to-date", "Available"}, []string{"Containers", "Images", "Selector"}, deploymentCells}

	nameAndAge      = table[runtime.Object]{cells: func(runtime.Object) []string { return nil }}
	replicaSetTable = table[*appsv1.ReplicaSet]{headers: []string{"Desired", "Current", "Ready"}, cells: func(r *appsv1.ReplicaSet) []string {
		return []string{fmt.Sprint(*r.Spec.Replicas), fmt.Sprint(r.Status.Replicas), fmt.Sprint(r.Status.ReadyReplicas)}
	}}
	statefulSetTable = table[*appsv1.StatefulSet]{headers: []string{"Ready"}, cells: func(s *appsv1.StatefulSet) []string {
		return []string{fmt.Sprintf("%d/%d", s.Status.ReadyReplicas, *s.Spec.Replicas)}
	}}
	cronJobTable = table[*batchv1.CronJob]{headers: []string{"Schedule", "Active"}, cells: func(c *batchv1.CronJob) []string {
		return []string{c.Spec.Schedule, fmt.Sprint(len(c.Status.Active))}
	}}
	leaseTable = table[*coordinationv1.Lease]{headers: []string{"Holder"}, cells: func(l *coordinationv1.Lease) []string {
		return []string{*cmp.Or(l.Spec.HolderIdentity, new(""))}
	}}
	claimTable = table[*corev1.PersistentVolumeClaim]{headers: []string{"Status", "Volume"}, cells: func(c *corev1.PersistentVolumeClaim) []string {
		return []string{phase(c, string(c.Status.Phase)), c.Spec.VolumeName}
	}}
	sliceTable = table[*discoveryv1.EndpointSlice]{headers: []string{"AddressType", "Endpoints"}, cells: func(s *discoveryv1.EndpointSlice) []string {
		return []string{string(s.AddressType), joined(s.Endpoints, func(e discoveryv1.Endpoint) string { return strings.Join(e.Addresses, ",") })}
	}}
)

func phase(object metav1.Object, stored string) string {
	if object.GetDeletionTimestamp() != nil {
		return "Terminating"
	}
	return stored
}

func podCells(pod *corev1.Pod) []string {
	var ready, restarts int32
	for _, container := range pod.Status.ContainerStatuses {
		if restarts += container.RestartCount; container.Ready {
			ready++
		}
	}
	return []string{
		fmt.Sprintf("%d/%d", ready, len(pod.Spec.Containers)), phase(pod, string(pod.Status.Phase)), fmt.Sprint(restarts),
		cmp.Or(pod.Status.PodIP, none), cmp.Or(pod.Spec.NodeName, none),
	}
}

func serviceCells(service *corev1.Service) []string {
	spec := service.Spec
	return []string{
		string(spec.Type), cmp.Or(spec.ClusterIP, none), cmp.Or(strings.Join(spec.ExternalIPs, ","), none),
		joined(spec.Ports, func(port corev1.ServicePort) string { return fmt.Sprintf("%d/%s", port.Port, port.Protocol) }),
		labels.FormatLabels(spec.Selector),
	}
}

func quotaCells(quota *corev1.ResourceQuota) []string {
	var requests, limits []string
	for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
		used, hard := quota.Status.Used[name], quota.Spec.Hard[name]
		if cell := fmt.Sprintf("%s: %s/%s", name, &used, &hard); strings.HasPrefix(string(name), "limits.") {
			limits = append(limits, cell)
		} else {
			requests = append(requests, cell)
		}
	}
	return []string{strings.Join(requests, ", "), strings.Join(limits, ", ")}
}

func deploymentCells(d *appsv1.Deployment) []string {
	containers := d.Spec.Template.Spec.Containers
	return []string{
		fmt.Sprintf("%d/%d", d.Status.ReadyReplicas, *d.Spec.Replicas), fmt.Sprint(d.Status.UpdatedReplicas), fmt.Sprint(d.Status.AvailableReplicas),
		joined(containers, func(c corev1.Container) string { return c.Name }),
		joined(containers, func(c corev1.Container) string { return c.Image }),
		metav1.FormatLabelSelector(d.Spec.Selector),
	}
}
