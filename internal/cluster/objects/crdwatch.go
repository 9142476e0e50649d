package objects

import (
	"context"
	"errors"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/client-go/util/retry"
)

// AwaitCRD watches one CRD, from its resourceVersion if it has one, and returns the CRD of the
// first event that reached accepts. The same event may come to reached twice.
func AwaitCRD(
	ctx context.Context, crds crdclient.CustomResourceDefinitionInterface, from metav1.ObjectMeta,
	reached func(watch.EventType, *apiextensionsv1.CustomResourceDefinition) bool,
) (crd *apiextensionsv1.CustomResourceDefinition, err error) {
	// On a busy machine etcd now and then sends an event with no previous value, which ends the watch.
	closed := func(err error) bool { return errors.Is(err, watchtools.ErrWatchClosed) }
	err = retry.OnError(retry.DefaultRetry, closed, func() error {
		events, err := crds.Watch(ctx, metav1.SingleObject(from))
		if err != nil {
			return err
		}
		_, err = watchtools.UntilWithoutRetry(ctx, events, func(event watch.Event) (bool, error) {
			crd, _ = event.Object.(*apiextensionsv1.CustomResourceDefinition)
			return crd != nil && reached(event.Type, crd), nil
		})
		return err
	})
	return crd, err
}
