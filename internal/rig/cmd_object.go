package rig

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/cmdtree"
	"github.com/cplab/cplab/internal/fault"
	"github.com/cplab/cplab/internal/i18n"
	"github.com/cplab/cplab/internal/state"
	"github.com/cplab/cplab/lab"
)

var objectNames = keysOf(func(s *state.State) map[string]state.Object { return s.Objects })

func (v vocabulary) objectVocabulary() []*cobra.Command {
	return needs(state.PartCluster, v.crdCommands(), v.objectCommands(), v.apiCommands())
}

func (v vocabulary) crdCommands() *cobra.Command {
	return cmdtree.Group("crd", "The GatewayInstance CRD", &cobra.Command{
		Use: "install", Short: "Apply lab/crd.yaml", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return v.applyFile(cmd, File{Path: "lab/crd.yaml", Data: lab.CRD})
		},
	})
}

func (v vocabulary) objectCommands() *cobra.Command {
	return cmdtree.Group("object", "Objects of any kind, as the actor user",
		v.applyCommand(), v.patchCommand(), readOnly(v.getCommand()), v.deleteCommand(), v.awaitCommand())
}

func (v vocabulary) applyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "apply FILE...", Short: "Create the objects in files, or change them to match",
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: v.completes(v.fileNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return each(args, func(name string) error {
				file, err := v.files.Read(name)
				if err != nil {
					return err
				}
				return v.applyFile(cmd, file)
			})
		},
	}
}

func (v vocabulary) applyFile(cmd *cobra.Command, file File) error {
	manifests, err := objects.Read(file.Path, file.Data)
	if err != nil {
		return err
	}
	for _, manifest := range manifests {
		stored, err := v.cluster.user.Apply(cmd.Context(), manifest.Unstructured)
		if err != nil {
			return fmt.Errorf("%s:%d: %w", file.Path, manifest.Line, err)
		}
		cmd.Println(i18n.T("%s/%s applied", strings.ToLower(stored.GetKind()), stored.GetName()))
	}
	return nil
}

// locate reads KIND/NAME or KIND/NAMESPACE/NAME.
func (v vocabulary) locate(ctx context.Context, reference string) (_ dynamic.ResourceInterface, name string, _ error) {
	kindName, key, _ := strings.Cut(reference, "/")
	namespace, name := splitKey(key)
	if name == "" {
		return nil, "", fault.Usage.Wrap(i18n.Errorf("write %q as KIND/NAME, such as gi/demo", reference))
	}
	kind, err := v.cluster.user.Kind(ctx, kindName)
	if err != nil {
		return nil, "", err
	}
	return v.cluster.user.In(kind, namespace), name, nil
}

// splitKey reads NAME or NAMESPACE/NAME.
func splitKey(key string) (namespace, name string) {
	if namespace, name, qualified := strings.Cut(key, "/"); qualified {
		return namespace, name
	}
	return metav1.NamespaceDefault, key
}

func (v vocabulary) patchCommand() *cobra.Command {
	var status bool
	cmd := &cobra.Command{
		Use: "patch KIND/NAME FIELD=VALUE...", Short: "Set fields; a value is YAML, and null removes the field",
		Example: "  object patch gi/demo spec.message=hello spec.replicas=2",
		Args:    cobra.MinimumNArgs(2), ValidArgsFunction: v.completes(objectNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			patch, err := mergePatch(args[1:])
			if err != nil {
				return err
			}
			client, name, err := v.locate(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			var subresources []string
			if status {
				subresources = []string{"status"}
			}
			stored, err := client.Patch(cmd.Context(), name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "user"}, subresources...)
			if err == nil {
				cmd.Println(i18n.T("%s is at generation %d", args[0], stored.GetGeneration()))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&status, "status", false, "write through the status subresource")
	return cmd
}

func mergePatch(assignments []string) ([]byte, error) {
	patch := map[string]any{}
	for _, assignment := range assignments {
		path, text, ok := strings.Cut(assignment, "=")
		if !ok || path == "" {
			return nil, fault.Usage.Wrap(i18n.Errorf("write %q as FIELD=VALUE, such as spec.message=hello", assignment))
		}
		var value any
		if text == "" || yaml.Unmarshal([]byte(text), &value) != nil {
			value = text
		}
		parent, fields := patch, strings.Split(path, ".")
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
	return json.Marshal(patch)
}

func (v vocabulary) getCommand() *cobra.Command {
	return &cobra.Command{
		Use: "get KIND/NAME", Short: "Print an object as the server has it",
		Args: cobra.ExactArgs(1), ValidArgsFunction: v.completes(objectNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			client, name, err := v.locate(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			stored, err := client.Get(cmd.Context(), name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			stored.SetManagedFields(nil)
			text, err := yaml.Marshal(stored)
			cmd.Print(string(text))
			return err
		},
	}
}

func (v vocabulary) deleteCommand() *cobra.Command {
	return &cobra.Command{
		Use: "delete KIND/NAME...", Short: "Delete objects",
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: v.completes(objectNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return each(args, func(reference string) error {
				client, name, err := v.locate(cmd.Context(), reference)
				if err != nil {
					return err
				}
				return client.Delete(cmd.Context(), name, metav1.DeleteOptions{})
			})
		},
	}
}

func (v vocabulary) awaitCommand() *cobra.Command {
	instanceNames := keysOf(func(s *state.State) map[string]state.Instance { return s.Instances })
	return &cobra.Command{
		Use: "await NAME", Short: "Add a waiter, who is told when a GatewayInstance's status has caught up",
		Args: cobra.ExactArgs(1), ValidArgsFunction: v.completes(instanceNames, nil),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, exists := v.State().Instances[args[0]]; !exists {
				return fault.Unknown("GatewayInstance", args[0], instanceNames(v.State()))
			}
			namespace, name := splitKey(args[0])
			v.cluster.mirror.AddWaiter(namespace + "/" + name)
			return nil
		},
	}
}
