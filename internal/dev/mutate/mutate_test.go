package main

import (
	"slices"
	"strings"
	"testing"
)

func names(mutants []mutant) (all []string) {
	for _, m := range mutants {
		all = append(all, m.name)
	}
	return all
}

func TestGoMutantsAreOneChangeEachAndCompile(t *testing.T) {
	const source = `package p
type pod struct{ Namespace string }
func send(string) error { return nil }
func sendAll(key string, pods []pod) error {
	for _, p := range pods {
		p.Namespace = key
		if err := send(p.Namespace); err != nil {
			return err
		}
	}
	return nil
}`
	mutants, err := goMutants(t.Context(), map[string][]byte{"p.go": []byte(source)},
		[]string{"p.go"}, constants{"key": "edge-a", "namespace": "default"})
	want := []string{
		"in sendAll, fixed at edge-a: key",
		"statement removed: for _, p := range pods",
		"loop left early: for _, p := range pods",
		"statement removed: p.Namespace = key",
		"branch removed: if err := send(p.Namespace); err != nil",
		"condition negated: if err := send(p.Namespace); err != nil",
		"fixed at default: p.Namespace", // but not where it is assigned to
		"error dropped: return err",
	}
	if err != nil || !slices.Equal(names(mutants), want) {
		t.Errorf("got %q (%v), want %q", names(mutants), err, want)
	}
}

func TestYAMLMutantsLeaveTheRestAlone(t *testing.T) {
	mutants, err := yamlMutants("f", []byte("a: {maximum: 3, description: x}\nb: [c]\n"))
	var got []string
	for _, m := range mutants {
		got = append(got, m.name+" => "+strings.Join(strings.Fields(string(m.content)), " "))
	}
	want := []string{
		"dropped: f .a => b: [c]",
		"dropped: f .a.maximum => a: {description: x} b: [c]",
		"tightened: f .a.maximum => a: {maximum: 2, description: x} b: [c]",
		"dropped: f .b => a: {maximum: 3, description: x}",
		"dropped: f .b[0] => a: {maximum: 3, description: x} b: []",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}
