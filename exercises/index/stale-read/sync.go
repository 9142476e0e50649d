// Task: when the watch is slow, an app ends up with two helpers. Make Sync create
// exactly one, in the app's namespace, however far the store lags. A failed create
// must be retried, a helper that has gone must be replaced, and a round that finds
// the work done must return nil. A helper belongs to its app's name, even if the app
// is created again. A Pod named web-helper may be someone else's.
//
// 任务：watch 很慢时，一个 app 会得到两个 helper。请让 Sync 在 app 的命名空间里正好
// 创建一个，不管 store 落后多少。创建失败要重试，helper 没了要补上；发现活已经干完的
// 那一轮要返回 nil。helper 跟着 app 的名字走，即使 app 被删除后重建也一样。
// 名叫 web-helper 的 Pod 也可能是别人的。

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
