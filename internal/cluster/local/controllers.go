package local

import (
	"context"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	crdclient "k8s.io/apiextensions-apiserver/pkg/client/clientset/clientset/typed/apiextensions/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/tools/cache"
)

func (c *Cluster) controllerFlags() []string {
	return []string{
		// By default it listens on every interface, and writes to /usr/libexec.
		"--secure-port=0", "--bind-address=127.0.0.1", "--flex-volume-plugin-dir=" + c.file("volume-plugins"),
		"--kubeconfig=" + c.file(kubeconfigFile), "--leader-elect=false", "--kube-api-qps=1000", "--kube-api-burst=1000",
		"--service-account-private-key-file=" + c.file(keyFile), "--root-ca-file=" + c.file(certFile),
	}
}

// keepControllers runs kube-controller-manager, and restarts it for each new kind. Left alone,
// its garbage collector and its quota controller would take up to 30 s to notice one.
func (c *Cluster) keepControllers() error {
	client, err := crdclient.NewForConfig(c.config)
	if err != nil {
		return err
	}
	newKind := make(chan struct{}, 1)
	changed := func(old, current any) {
		if served(current) && !served(old) {
			select {
			case newKind <- struct{}{}:
			default:
			}
		}
	}
	_, informer := cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(client.RESTClient(), "customresourcedefinitions", "", fields.Everything()),
		ObjectType:    &apiextensionsv1.CustomResourceDefinition{},
		Handler:       cache.ResourceEventHandlerFuncs{AddFunc: func(crd any) { changed(nil, crd) }, UpdateFunc: changed},
	})
	c.running.Go(func() { informer.RunWithContext(c.alive) })
	c.running.Go(func() {
		for c.alive.Err() == nil {
			term, stop := context.WithCancel(c.alive)
			c.running.Go(func() {
				defer stop()
				select {
				case <-newKind:
				case <-term.Done():
				}
			})
			c.run(term, controllerManager, c.controllerFlags())
		}
	})
	return nil
}

func served(object any) bool {
	crd, ok := object.(*apiextensionsv1.CustomResourceDefinition)
	return ok && apihelpers.IsCRDConditionTrue(crd, apiextensionsv1.Established) &&
		slices.ContainsFunc(crd.Spec.Versions, func(version apiextensionsv1.CustomResourceDefinitionVersion) bool { return version.Served })
}
