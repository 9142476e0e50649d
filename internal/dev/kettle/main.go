// Kettle is an ordinary controller-runtime operator, on which cplab run and cplab explore are
// tested. It is correct unless -bug plants one. It is a module of its own, so that learners never
// download controller-runtime for it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/go-logr/logr/funcr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

func main() {
	planted := flag.String("bug", "", fmt.Sprint("the bug to plant, of ", bugs))
	flag.Parse()
	if *planted != "" && !slices.Contains(bugs, bug(*planted)) {
		log.Fatalf("there is no bug %q", *planted)
	}
	if err := run(bug(*planted)); err != nil {
		log.Fatal(err)
	}
}

func run(planted bug) error {
	ctrl.SetLogger(funcr.New(func(prefix, args string) { log.Println(prefix, args) }, funcr.Options{}))
	scheme := runtime.NewScheme()
	if err := errors.Join(corev1.AddToScheme(scheme), addToScheme(scheme)); err != nil {
		return err
	}
	manager, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Scheme: scheme, Metrics: metrics.Options{BindAddress: "0"},
		LeaderElection: true, LeaderElectionID: "kettle.field.test", LeaderElectionNamespace: "default",
	})
	if err != nil {
		return err
	}
	var changes predicate.Predicate = predicate.GenerationChangedPredicate{}
	if planted == hotLoop {
		changes = predicate.Funcs{}
	}
	deletions := predicate.Funcs{DeleteFunc: func(e event.DeleteEvent) bool { return planted != dropsTombstone || !e.DeleteStateUnknown }}
	err = ctrl.NewControllerManagedBy(manager).
		For(&Kettle{}, builder.WithPredicates(changes)).
		Owns(&corev1.ConfigMap{}, builder.WithPredicates(deletions)).
		Complete(&reconciler{Client: manager.GetClient(), live: manager.GetAPIReader(), bug: planted, done: map[string]int64{}})
	if err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}
