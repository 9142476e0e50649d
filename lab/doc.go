// Package lab is the root of the system under study: everything that an
// exercise may import lives below it.
//
//   - api and kube are the GatewayInstance types and a narrow typed client.
//   - controller is the reference GatewayInstance controller.
//   - xdshost, informerhost and controllerhost run an exercise's functions
//     inside a real control plane, informer or controller.
//   - conversionhost runs one as a CRD's conversion webhook.
//   - host and wire connect those hosts to cplab. Exercises only name
//     host.Program; the rest of both is not a stable API.
package lab

import _ "embed"

// CRD is the CustomResourceDefinition of GatewayInstance.
//
//go:embed crd.yaml
var CRD []byte
