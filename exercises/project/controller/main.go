// Gateway-controller is yours to write, on client-go. Each stage's page has the details.
//
// For every GatewayInstance, in any namespace, it:
//
//  1. logs the name and spec.message in each round, and exits with 0 on SIGTERM;
//  2. keeps a Deployment of the same name, which runs Envoy with that message;
//  3. repairs that Deployment when someone changes or deletes it;
//  4. reports in status which generation it has applied;
//  5. keeps an entry in the registry at $CPLAB_REGISTRY, which a finalizer removes;
//  6. does all this whichever request fails, and whenever it is killed.
//
// types.go, client.go and envoy.go are given. Add any files that you like.
package main

func main() {}
