// Gateway-operator is yours to write: project/controller again, on controller-runtime. Each stage's
// page has the details.
//
//  1. A manager runs a reconciler, which logs each instance's name and spec.message.
//  2. Each instance has a Deployment, which is repaired when its spec is changed.
//  3. Status says which generation has been applied.
//  4. Each instance has an entry in the registry, which a finalizer removes.
//  5. Only the holder of a Lease works.
//  6. rbac.yaml allows what the program does, and little more.
//  7. An envtest suite tests it.
//  8. It survives any one fault.
//
// types.go, envoy.go and registry.go are given. Add any files that you like.
package main

func main() {}
