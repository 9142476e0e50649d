package objects_test

import (
	"strings"
	"testing"

	"github.com/cplab/cplab/internal/cluster/objects"
)

const (
	deployment = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n"
	crd        = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\n"
	kettle     = "apiVersion: field.test/v1\nkind: Kettle\nmetadata: {name: a}\n"
)

func TestReadNamesMistakes(t *testing.T) {
	for text, want := range map[string]string{
		deployment + "spec: {}\nreplicas: 3":    `f:5: unknown field "replicas"`,
		crd + "spec: {}\nversions: []":          `f:5: unknown field "versions"`,
		kettle + kettle:                         `f:4: the key "apiVersion" is repeated`,
		kettle + "spec:\n\u00a0\u00a0litres: 1": "f:5: this line has a no-break space",
		kettle + "spec:\n  litres：1":            "f:5: this line has a full-width colon",
		kettle + "spec:\n  label：水壶":            "f:5: expected a mapping",
		"- a":                                   "f:1: expected a mapping, not a list",
	} {
		if _, err := objects.Read("f", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadTakesEveryDocument(t *testing.T) {
	const asJSON = "{\n\t\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"a\"}, \"data\": {\"a\": \"1\", \"b\": null}}"
	for text, want := range map[string]int{deployment + "spec: {}\n---\n---\n" + kettle + "litres: 1\n": 2, asJSON: 1} {
		if manifests, err := objects.Read("f", []byte(text)); err != nil || len(manifests) != want {
			t.Errorf("%q: got %d objects and %v, want %d", text, len(manifests), err, want)
		}
	}
}
