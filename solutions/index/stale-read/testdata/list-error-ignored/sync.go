package exercise

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/cplab/cplab/lab/kube"
)

// Sync gives each Pod with the label role=app one helper: a Pod whose label helps
// is the app's name. If it returns an error, the key is retried.
func Sync(ctx context.Context, client *kube.Client, store cache.Indexer, key string) error {
	obj, exists, err := store.GetByKey(key)
	if err != nil || !exists {
		return err
	}
	app := obj.(*corev1.Pod)
	if app.Labels["role"] != "app" {
		return nil
	}

	helpers, err := store.ByIndex("helpers", key)
	if err != nil || len(helpers) > 0 {
		return err
	}

	helper := newHelper(app)
	if live, err := client.Pods(app.Namespace).List(ctx, metav1.ListOptions{LabelSelector: "helps=" + app.Name}); err == nil && len(live.Items) > 0 {
		return nil
	}
	helper.GenerateName = app.Name + "-"
	_, err = client.Pods(app.Namespace).Create(ctx, helper, metav1.CreateOptions{})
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
