package cluster

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/cluster/objects"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/lab"
)

var objectNames = engine.KeysOf(func(s *state.State) map[string]state.Object { return s.Objects })

func (v vocabulary) crdCommands() *cobra.Command {
	return cmdtree.Group("crd", i18n.T("The GatewayInstance CRD"), &cobra.Command{
		Use: "install", Short: i18n.T("Apply lab/crd.yaml"), Args: cmdtree.Exactly(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return v.applyFile(cmd, engine.File{Path: "lab/crd.yaml", Data: lab.CRD}, metav1.ApplyOptions{})
		},
	})
}

func (v vocabulary) objectCommands() *cobra.Command {
	return cmdtree.Group("object", i18n.T("Objects of any kind, as the actor user"),
		v.applyCommand(), engine.Assigns(v.versioned(vocabulary.createCommand)), engine.Assigns(v.versioned(vocabulary.replaceCommand)),
		engine.Assigns(v.versioned(vocabulary.patchCommand)), engine.ReadOnly(v.versioned(vocabulary.getCommand)), v.deleteCommand(), v.awaitCommand())
}

func (v vocabulary) applyCommand() *cobra.Command {
	var options metav1.ApplyOptions
	cmd := &cobra.Command{
		Use: "apply FILE...", Short: i18n.T("Create the objects in files, or change them to match"),
		Example: "  object apply demo.yaml\n  object apply sidecar.yaml --manager mesh",
		Args:    cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(v.FileNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return engine.Each(args, func(name string) error {
				file, err := v.Files.Read(name)
				if err != nil {
					return err
				}
				return v.applyFile(cmd, file, options)
			})
		},
	}
	cmd.Flags().StringVar(&options.FieldManager, "manager", "", i18n.T("apply as this field manager, which is refused a field that another owns"))
	cmd.Flags().BoolVar(&options.Force, "force", false, i18n.T("with --manager, take such a field over"))
	return cmd
}

// applyFile acts as the user, who always gets their way, unless options name a manager.
func (v vocabulary) applyFile(cmd *cobra.Command, file engine.File, options metav1.ApplyOptions) error {
	if options.FieldManager == "" {
		options = metav1.ApplyOptions{FieldManager: objects.Manager, Force: true}
	}
	return v.eachManifest(file, func(object *unstructured.Unstructured) error {
		stored, err := v.user.Apply(cmd.Context(), object, options)
		if err == nil {
			cmd.Println(i18n.T("%s/%s applied", strings.ToLower(stored.GetKind()), stored.GetName()))
			if object.Object["status"] != nil {
				reportIgnored(cmd, v.State().API.Last)
			}
		}
		return err
	})
}

// parseReference reads KIND/NAME or KIND/NAMESPACE/NAME.
func (v vocabulary) parseReference(reference string) (kind objects.Kind, namespace, name string, err error) {
	kindName, key, _ := strings.Cut(reference, "/")
	if namespace, name = splitKey(key); name == "" {
		return kind, "", "", fault.Usage.Wrap(i18n.Errorf("write %q as KIND/NAME, such as gi/demo", reference))
	}
	kind, err = v.kindNamed(kindName)
	return kind, namespace, name, err
}

// locate returns the client for the object that a reference names.
func (v vocabulary) locate(reference string) (_ dynamic.ResourceInterface, name string, _ error) {
	kind, namespace, name, err := v.parseReference(reference)
	if err != nil {
		return nil, "", err
	}
	return v.user.In(kind, namespace), name, nil
}

// splitKey reads NAME or NAMESPACE/NAME.
func splitKey(key string) (namespace, name string) {
	if namespace, name, qualified := strings.Cut(key, "/"); qualified {
		return namespace, name
	}
	return metav1.NamespaceDefault, key
}

func (v vocabulary) getCommand() *cobra.Command {
	return &cobra.Command{
		Use: "get KIND[/NAME]", Short: i18n.T("Print an object as the server has it, or list those of a kind"),
		Example: "  object get gi\n  object get gi/demo\n  object get secret/team-red/tls",
		Args:    cmdtree.Exactly(1), ValidArgsFunction: v.Completes(objectNames, nil),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !strings.Contains(args[0], "/") {
				return v.list(cmd, args[0])
			}
			client, name, err := v.locate(args[0])
			if err != nil {
				return err
			}
			stored, err := client.Get(cmd.Context(), name, metav1.GetOptions{})
			if err != nil {
				return err
			}
			stored.SetManagedFields(nil)
			if secret.Named(stored.GetKind()) {
				v.WithholdOutput()
			}
			text, err := yaml.Marshal(stored)
			cmd.Print(string(text))
			return err
		},
	}
}

// list names each object as the other commands take it.
func (v vocabulary) list(cmd *cobra.Command, kindName string) error {
	kind, err := v.kindNamed(kindName)
	if err != nil {
		return err
	}
	list, err := v.user.List(cmd.Context(), kind)
	if err != nil {
		return err
	}
	if len(list.Items) == 0 {
		cmd.Println(i18n.T("There is no %s.", kind.Name))
		return nil
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "name\tgeneration\tresourceVersion\tlabels")
	for _, item := range list.Items {
		fmt.Fprintf(table, "%s/%s\t%d\t%s\t%s\n", kind.Prefix, state.Subject(item.GetNamespace(), item.GetName()),
			item.GetGeneration(), item.GetResourceVersion(), labels.FormatLabels(item.GetLabels()))
	}
	return table.Flush()
}

func (v vocabulary) deleteCommand() *cobra.Command {
	return &cobra.Command{
		Use: "delete KIND/NAME...", Short: i18n.T("Delete objects"),
		Example: "  object delete gi/demo",
		Args:    cmdtree.AtLeast(1), ValidArgsFunction: v.Completes(objectNames),
		RunE: func(cmd *cobra.Command, args []string) error {
			return engine.Each(args, func(reference string) error {
				client, name, err := v.locate(reference)
				if err != nil {
					return err
				}
				return client.Delete(cmd.Context(), name, metav1.DeleteOptions{})
			})
		},
	}
}

func (v vocabulary) awaitCommand() *cobra.Command {
	instanceNames := engine.KeysOf(func(s *state.State) map[string]state.Instance { return s.Instances })
	return &cobra.Command{
		Use: "await NAME", Short: i18n.T("Add a waiter, who is told when a GatewayInstance's status has caught up"),
		Example: "  object await demo",
		Args:    cmdtree.Exactly(1), ValidArgsFunction: v.Completes(instanceNames, nil),
		RunE: func(_ *cobra.Command, args []string) error {
			if _, exists := v.State().Instances[args[0]]; !exists {
				return fault.Unknown("GatewayInstance", args[0], instanceNames(v.State()))
			}
			namespace, name := splitKey(args[0])
			v.instances.AddWaiter(namespace + "/" + name)
			return nil
		},
	}
}
