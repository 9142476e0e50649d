# For lab/cmd/gateway-controller.
format: 1
setup:
- crd install
steps:
- object create gi/demo spec.message=hello spec.replicas=1
- never: instances["demo"].applied.exists && instances["demo"].claimed > instances["demo"].applied.generation
- object patch gi/demo spec.message=again
- object delete gi/demo
- settled: registry.entries.size() == 0
