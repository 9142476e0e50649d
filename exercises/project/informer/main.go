// Command podfinder answers questions about a cluster's Pods over HTTP.
//
// Build it in six stages; cplab learn project/informer has a page for each. A
// Pod's key is NAMESPACE/NAME, and its app is the value of its label app. Every
// 200 but that of /readyz has a JSON body, and a list is sorted, and never null.
//
//	connect   --kubeconfig and --listen default to $KUBECONFIG and $CPLAB_LISTEN
//	          exit 1 if either cannot be used
//	          GET /live/NAMESPACE/NAME  {"app": "web"}, asked of the API server;
//	                                    404 for no such Pod, 502 for another error
//	watch     GET /pods                 every key, from an informer's store
//	sync      GET /readyz               200; it and the lists are 503 until the sync
//	index     GET /apps                 every app that has a Pod
//	          GET /apps/APP             the keys of that app's Pods
//	handlers  GET /churn/APP            {"created": 2, "deleted": 1}, since the sync
//	shutdown  on SIGTERM, take no new request, finish those under way, and exit 0
package main

func main() {}
