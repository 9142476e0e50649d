package engine

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/model/secret"
	"github.com/cplab/cplab/internal/model/state"
)

// discretion says which parts of one command may hold a Secret's value. Whoever ran
// the command gets them whole, but the state does not.
type discretion struct{ output, err bool }

func (d *discretion) command(line, output string, err error) state.Command {
	command := state.Command{Line: line, Output: output}
	if d.output && output != "" {
		command.Output = secret.Withheld
	}
	if err != nil {
		if command.Error = err.Error(); d.err {
			command.Error = secret.ErrorText(err)
		}
	}
	return command
}

// Typed reports whether a person gave the command, and so may have named files of their own.
func (u Use) Typed() bool { return u.Files.Dir != "" }

// WithholdOutput keeps what the command prints out of the state.
func (u Use) WithholdOutput() { u.withhold.output = true }

// WithholdError keeps the text of the command's error out of the state.
func (u Use) WithholdError() { u.withhold.err = true }

// Unreadable passes on the error of a file that could not be parsed. It may quote
// the file, of which nobody can say that it holds no Secret.
func (u Use) Unreadable(err error) error {
	if u.Typed() {
		u.WithholdError()
	}
	return err
}

// Assigns marks a command that takes FIELD=VALUE.
func Assigns(cmd *cobra.Command) *cobra.Command {
	annotate(cmd, takesValues, "true")
	return cmd
}

// line is a command as the state may show it.
func (d *discretion) line(root *cobra.Command, args []string) string {
	// A misspelt command stops at its group, and may have been one that assigns.
	cmd, _, _ := root.Find(args)
	if annotation(cmd, takesValues) == "" && !cmd.HasSubCommands() {
		return join(args)
	}
	subject := secretSubject(args)
	if subject < 0 {
		return join(args)
	}
	d.err = true
	const commandWords = 2
	shown := slices.Clone(args)
	for i, arg := range args {
		switch path, _, assigned := strings.Cut(arg, "="); {
		case !assigned && (i < commandWords || i == subject):
		case assigned && secret.Open(path), strings.HasPrefix(arg, "--") && cmd.Flags().Lookup(arg[2:]) != nil:
		case assigned && holdsData(path):
			shown[i] = path + "=" + secret.Withheld
		default: // such as the rest of a value that was not quoted
			shown[i] = secret.Withheld
		}
	}
	return join(shown)
}

// secretSubject is the place of the argument that names a Secret, or -1.
// A field of data is enough, since the kind before it may be a misspelt Secret.
func secretSubject(args []string) int {
	for i, arg := range args {
		kind, _, _ := strings.Cut(strings.ToLower(arg), "/")
		path, _, assigned := strings.Cut(arg, "=")
		switch {
		case slices.Contains([]string{"cm", "configmap", "configmaps"}, kind):
			return -1
		case assigned && holdsData(path):
			return max(i-1, 0)
		case secret.Named(kind):
			return i
		}
	}
	return -1
}

func holdsData(path string) bool {
	field, _, _ := strings.Cut(path, ".")
	return field == "data" || field == "stringData"
}
