package exercise

import (
	"context"
	"crypto/sha256"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/kube"
)

// Sync gives each Pod with the label role=app one helper: a Pod whose label helps
// is the app's name. If it returns an error, the key is retried.
func Sync(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error {
	obj, exists, _ := store.GetByKey(key) // an informer's store never returns an error
	if !exists {
		return nil
	}
	app := obj.(*corev1.Pod)
	if app.Labels["role"] != "app" {
		return nil
	}

	helpers, err := store.ByIndex("helpers", key)
	if err != nil || len(helpers) > 0 {
		return err
	}

	// The store may not have heard of a helper that an earlier round created. With
	// a name that every round agrees on, the server refuses the second one. The
	// hash keeps that name apart from those that people choose.
	helper := newHelper(app)
	helper.Name = fmt.Sprintf("helper-%.8x", sha256.Sum256([]byte(app.Name)))
	_, err = client.Pods(app.Namespace).Create(ctx, helper, metav1.CreateOptions{})
	if apierrors.IsAlreadyExists(err) {
		return nil
	}
	return err
}

// newHelper returns a helper for app that has no name yet.
func newHelper(app *corev1.Pod) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"helps": app.Name}},
		Spec: corev1.PodSpec{
			SchedulerName: app.Spec.SchedulerName,
			Containers:    []corev1.Container{{Name: "helper", Image: app.Spec.Containers[0].Image}},
		},
	}
}
