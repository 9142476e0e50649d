package main

import (
	"context"
	"errors"
	"log"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

const finalizer = "field.test/shelf"

// reconciler has one worker.
type reconciler struct {
	client.Client
	live client.Reader
	bug  bug
	done map[string]int64 // by name, the generation; only bugs read it
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	kettle := &Kettle{}
	err := r.Get(ctx, request.NamespacedName, kettle)
	switch {
	case apierrors.IsNotFound(err):
		err = r.gone(ctx, request)
	case err == nil && kettle.DeletionTimestamp != nil:
		err = r.finalize(ctx, kettle)
	case err == nil:
		err = r.apply(ctx, kettle)
	}
	switch refused := apierrors.IsInternalError(err); {
	case refused && r.bug == dropsError, apierrors.IsConflict(err) && r.bug == dropsConflict:
		log.Println(err)
		return ctrl.Result{}, nil
	case refused && r.bug == exitsOnError:
		log.Fatal(err)
	case refused && r.bug == staysDegraded:
		meta.SetStatusCondition(&kettle.Status.Conditions, metav1.Condition{Type: "Degraded", Status: metav1.ConditionTrue, Reason: "WriteFailed"})
		err = errors.Join(err, r.Status().Update(ctx, kettle))
	}
	return ctrl.Result{}, err
}

func (r *reconciler) apply(ctx context.Context, kettle *Kettle) error {
	steps := []func(context.Context, *Kettle) error{r.fill, r.guard, r.shelve, r.confirm}
	switch r.bug {
	case statusFirst:
		steps = []func(context.Context, *Kettle) error{r.confirm, r.fill, r.guard, r.shelve}
	case finalizerLate:
		steps[1], steps[2] = r.shelve, r.guard
	case generatedName:
		steps = append([]func(context.Context, *Kettle) error{r.addCup}, steps...)
	case onlyOnce:
		if controllerutil.ContainsFinalizer(kettle, finalizer) {
			steps = []func(context.Context, *Kettle) error{r.fill, r.confirm}
		}
	case nameAsIdentity:
		if r.done[kettle.Name] == kettle.Generation {
			steps = steps[:1]
		}
	}
	for _, step := range steps {
		if err := step(ctx, kettle); err != nil {
			return err
		}
	}
	r.done[kettle.Name] = kettle.Generation
	return nil
}

// fill makes the kettle's own ConfigMap match it.
func (r *reconciler) fill(ctx context.Context, kettle *Kettle) error {
	own := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: kettle.Namespace, Name: kettle.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, own, func() error {
		own.Data = map[string]string{"litres": strconv.Itoa(kettle.Spec.Litres)}
		return ctrl.SetControllerReference(kettle, own, r.Scheme())
	})
	return err
}

func (r *reconciler) addCup(ctx context.Context, kettle *Kettle) error {
	cups, labels := &corev1.ConfigMapList{}, client.MatchingLabels{"cup-of": kettle.Name}
	if err := r.List(ctx, cups, labels); err != nil || len(cups.Items) > 0 {
		return err
	}
	cup := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: kettle.Namespace, GenerateName: "cup-", Labels: labels}}
	return r.Create(ctx, cup)
}

func (r *reconciler) guard(ctx context.Context, kettle *Kettle) error {
	if kettle.Spec.Shelf == "" || r.bug == noFinalizer || !controllerutil.AddFinalizer(kettle, finalizer) {
		return nil
	}
	return r.Update(ctx, kettle)
}

func (r *reconciler) shelve(ctx context.Context, kettle *Kettle) error {
	if kettle.Spec.Shelf == "" {
		return nil
	}
	shelf := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: kettle.Namespace, Name: kettle.Spec.Shelf, Labels: map[string]string{"shelf": "true"}}}
	err := r.live.Get(ctx, client.ObjectKeyFromObject(shelf), shelf)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	litres := strconv.Itoa(kettle.Spec.Litres)
	counted := r.bug == counts && kettle.Status.ObservedGeneration != kettle.Generation
	if shelf.Data[kettle.Name] == litres && !counted {
		return nil
	}
	if shelf.Data == nil {
		shelf.Data = map[string]string{}
	}
	if shelf.Data[kettle.Name] = litres; counted {
		total, _ := strconv.Atoi(shelf.Data["total"]) // none is 0
		shelf.Data["total"] = strconv.Itoa(total + 1)
	}
	if err != nil {
		return r.Create(ctx, shelf)
	}
	return r.Update(ctx, shelf)
}

func (r *reconciler) confirm(ctx context.Context, kettle *Kettle) error {
	if r.bug == staleGeneration {
		if err := r.live.Get(ctx, client.ObjectKeyFromObject(kettle), kettle); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	if r.bug == hotLoop {
		kettle.Status.CheckedAt = time.Now().Format(time.RFC3339Nano)
	} else if kettle.Status.ObservedGeneration == kettle.Generation {
		return nil
	}
	kettle.Status.ObservedGeneration = kettle.Generation
	meta.SetStatusCondition(&kettle.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Filled", ObservedGeneration: kettle.Generation})
	return r.Status().Update(ctx, kettle)
}

func (r *reconciler) finalize(ctx context.Context, kettle *Kettle) error {
	if !controllerutil.RemoveFinalizer(kettle, finalizer) {
		return nil
	}
	if r.bug == finalizerEarly {
		if err := r.Update(ctx, kettle); err != nil {
			return err
		}
		return r.unshelve(ctx, client.ObjectKeyFromObject(kettle))
	}
	if err := r.unshelve(ctx, client.ObjectKeyFromObject(kettle)); err != nil {
		return err
	}
	return client.IgnoreNotFound(r.Update(ctx, kettle))
}

func (r *reconciler) gone(ctx context.Context, request ctrl.Request) error {
	if _, known := r.done[request.Name]; known && r.bug == noFinalizer {
		if err := r.unshelve(ctx, request.NamespacedName); err != nil {
			return err
		}
	}
	delete(r.done, request.Name)
	return nil
}

func (r *reconciler) unshelve(ctx context.Context, kettle client.ObjectKey) error {
	shelves := &corev1.ConfigMapList{}
	if err := r.live.List(ctx, shelves, client.InNamespace(kettle.Namespace), client.HasLabels{"shelf"}); err != nil {
		return err
	}
	for _, shelf := range shelves.Items {
		if _, stands := shelf.Data[kettle.Name]; stands {
			delete(shelf.Data, kettle.Name)
			if err := r.Update(ctx, &shelf); err != nil {
				return err
			}
		}
	}
	return nil
}
