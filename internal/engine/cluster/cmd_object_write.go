package cluster

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

func (v vocabulary) createCommand() *cobra.Command {
	var options objects.WriteOptions
	var times int
	cmd := &cobra.Command{
		Use: "create (FILE... | KIND/NAME [FIELD=VALUE...])", Short: i18n.T("Create objects with a plain POST"),
		Example: "  object create gi/demo spec.replicas=2\n  object create demo.yaml --strict",
		Args:    cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(v.FileNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return v.writeEach(cmd, args, func(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
				if err := repeatTexts(object, times); err != nil {
					return nil, err
				}
				return v.user.Create(cmd.Context(), object, options)
			})
		},
	}
	addStrictFlag(cmd, &options)
	cmd.Flags().IntVar(&times, "repeat", 1, i18n.T("repeat each text in the spec so many times, to make a large object"))
	return cmd
}

// repeatTexts lengthens the strings that are directly under spec.
func repeatTexts(object *unstructured.Unstructured, times int) error {
	const longest = 2 << 20 // more than etcd stores
	refusal := fault.Usage.Wrap(i18n.Errorf("--repeat must be at least 1, and make no text longer than %d bytes", longest))
	if times < 1 {
		return refusal
	}
	spec, _ := object.Object["spec"].(map[string]any)
	for name, value := range spec {
		if text, isText := value.(string); isText && times > 1 {
			if len(text) > longest/times {
				return refusal
			}
			spec[name] = strings.Repeat(text, times)
		}
	}
	return nil
}

func (v vocabulary) replaceCommand() *cobra.Command {
	var options objects.WriteOptions
	cmd := &cobra.Command{
		Use: "replace (FILE... | KIND/NAME [FIELD=VALUE...])", Short: i18n.T("Replace whole objects with a PUT, which keeps only the metadata"),
		Example: "  object replace gi/demo spec.replicas=2\n  object replace demo.yaml --status",
		Args:    cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(objectNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			return v.writeEach(cmd, args, func(object *unstructured.Unstructured) (*unstructured.Unstructured, error) {
				return v.user.Replace(cmd.Context(), object, options)
			})
		},
	}
	addStrictFlag(cmd, &options)
	addStatusFlag(cmd, &options)
	return cmd
}

func (v vocabulary) patchCommand() *cobra.Command {
	var options objects.WriteOptions
	cmd := &cobra.Command{
		Use: "patch KIND/NAME FIELD=VALUE...", Short: i18n.T("Set fields; a value is YAML, and null removes the field"),
		Example: "  object patch gi/demo spec.message=hello spec.replicas=2",
		Args:    cmdtree.AtLeast(2), ValidArgsFunction: v.Completes(objectNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			patch, err := parseFields(args[1:])
			if err != nil {
				return err
			}
			client, name, err := v.locate(args[0])
			if err != nil {
				return err
			}
			stored, err := client.Patch(cmd.Context(), name, types.MergePatchType, []byte(state.JSONText(patch)),
				metav1.PatchOptions{FieldManager: objects.Manager, FieldValidation: options.Validation()}, options.Subresources()...)
			if err == nil {
				v.reportWrite(cmd, stored)
			}
			return err
		},
	}
	addStrictFlag(cmd, &options)
	addStatusFlag(cmd, &options)
	return cmd
}

func addStrictFlag(cmd *cobra.Command, options *objects.WriteOptions) {
	cmd.Flags().BoolVar(&options.Strict, "strict", false, i18n.T("have an unknown field refused, as kubectl does, and not pruned"))
}

func addStatusFlag(cmd *cobra.Command, options *objects.WriteOptions) {
	cmd.Flags().BoolVar(&options.Status, "status", false, i18n.T("write through the status subresource"))
}

// writeEach writes the objects in files, or the one that args spell out.
func (v vocabulary) writeEach(cmd *cobra.Command, args []string, write func(*unstructured.Unstructured) (*unstructured.Unstructured, error)) error {
	send := func(object *unstructured.Unstructured) error {
		stored, err := write(object)
		if err == nil {
			v.reportWrite(cmd, stored)
		}
		return err
	}
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(args[0]))
	if !isFile || len(args) > 1 && strings.Contains(args[1], "=") {
		object, err := v.spellOut(args[0], args[1:])
		if err != nil {
			return err
		}
		return send(object)
	}
	return engine.Each(args, func(name string) error {
		file, err := v.Files.Read(name)
		if err != nil {
			return err
		}
		return v.eachManifest(file, send)
	})
}

// eachManifest stops at the first object that fails, and names its line.
func (v vocabulary) eachManifest(file engine.File, act func(*unstructured.Unstructured) error) error {
	manifests, err := objects.Read(file.Path, file.Data)
	if err != nil {
		return v.Unreadable(err)
	}
	for _, manifest := range manifests {
		if err := act(manifest.Unstructured); err != nil {
			if secret.Named(manifest.GetKind()) {
				v.WithholdError()
			}
			return fmt.Errorf("%s:%d: %w", file.Path, manifest.Line, err)
		}
	}
	return nil
}

func (v vocabulary) spellOut(reference string, assignments []string) (*unstructured.Unstructured, error) {
	fields, err := parseFields(assignments)
	if err != nil {
		return nil, err
	}
	kind, namespace, name, err := v.parseReference(reference)
	if err != nil {
		return nil, err
	}
	object := &unstructured.Unstructured{Object: fields}
	object.SetGroupVersionKind(kind.Resource.GroupVersion().WithKind(kind.Name))
	object.SetName(name)
	if !kind.ClusterScoped {
		object.SetNamespace(namespace)
	}
	return object, nil
}

func (v vocabulary) reportWrite(cmd *cobra.Command, stored *unstructured.Unstructured) {
	write := v.State().API.Last
	for _, warning := range write.Warnings {
		cmd.Println(i18n.T("The server warns: %s", warning))
	}
	if reportIgnored(cmd, write); write.NoOp {
		cmd.Println(i18n.T("The write changed nothing."))
	}
	cmd.Println(i18n.T("%s is at generation %d", strings.ToLower(stored.GetKind())+"/"+stored.GetName(), stored.GetGeneration()))
}

// reportIgnored names the fields that were sent through the wrong one of an object's two paths.
func reportIgnored(cmd *cobra.Command, write state.Write) {
	var ignored []string
	for _, path := range slices.Sorted(maps.Keys(write.Fields)) {
		if write.Fields[path].Fate == state.FateIgnored {
			ignored = append(ignored, path)
		}
	}
	switch fields := strings.Join(ignored, ", "); {
	case len(ignored) == 0:
	case strings.HasSuffix(write.Resource, "/status"):
		cmd.Println(i18n.T("The server ignored %s: with --status, only status is written.", fields))
	case strings.HasPrefix(fields, "status"):
		cmd.Println(i18n.T("The server ignored %s: status is written only by object patch --status, or object replace --status.", fields))
	default:
		cmd.Println(i18n.T("The server ignored %s.", fields))
	}
}

// parseFields builds the object that FIELD=VALUE arguments describe.
func parseFields(assignments []string) (map[string]any, error) {
	object := map[string]any{}
	for _, assignment := range assignments {
		path, value, err := parseAssignment(assignment)
		if err != nil {
			return nil, err
		}
		parent, fields := object, strings.Split(path, ".")
		for _, field := range fields[:len(fields)-1] {
			child, ok := parent[field].(map[string]any)
			if !ok {
				child = map[string]any{}
				parent[field] = child
			}
			parent = child
		}
		parent[fields[len(fields)-1]] = value
	}
	return object, nil
}

func parseAssignment(assignment string) (path string, value any, _ error) {
	path, text, ok := strings.Cut(assignment, "=")
	if !ok || path == "" {
		return "", nil, fault.Usage.Wrap(i18n.Errorf("write %q as FIELD=VALUE, such as spec.message=hello", assignment))
	}
	return path, parseValue(text), nil
}

// parseValue reads YAML. Anything else, and nothing, is a string.
func parseValue(text string) (value any) {
	// Kubernetes' YAML would take these for booleans.
	if slices.Contains([]string{"", "y", "n", "yes", "no", "on", "off"}, strings.ToLower(text)) || yaml.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}
