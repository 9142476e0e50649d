package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/ui/view"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/lint"
)

func (a *app) lintCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use: "lint FILE...", Short: i18n.T("Check Envoy resource files, layer by layer"),
		Long: i18n.T(`Check Envoy resource files as the parts of one snapshot: the input and its duplicates,
ValidateAll, the library's Consistent, the references that Consistent misses, and
last a real Envoy, from CPLAB_ENVOY or PATH. With no Envoy, that layer is not checked.

A file is YAML or JSON: a resources list, a bootstrap, or an admin config_dump.
The file - is standard input. No workspace or running lab is needed.`),
		Example: "  cplab lint listeners.yaml clusters.yaml\n  curl -s 'localhost:9901/config_dump?include_eds' | cplab lint - --json",
		Args:    cmdtree.AtLeast(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			// Nothing here needs cleaning up, and Ctrl-C must end a read of the terminal.
			done := make(chan error, 1)
			go func() { done <- a.lint(cmd.Context(), names, asJSON) }()
			select {
			case err := <-done:
				return err
			case <-cmd.Context().Done():
				return cmd.Context().Err()
			}
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, i18n.T("print JSON"))
	return cmd
}

func (a *app) lint(ctx context.Context, names []string, asJSON bool) error {
	var files []*envoyfile.File
	var unreadable error
	ports := standInPorts{}
	for _, name := range names {
		data, err := a.readBounded(name)
		if err == nil {
			var file *envoyfile.File
			file, err = envoyfile.Read(name, data, ports.variable)
			files = append(files, file)
		}
		unreadable = errors.Join(unreadable, err)
	}
	if unreadable != nil {
		return fault.Usage.Wrap(unreadable)
	}
	report := lint.CheckWithEnvoy(ctx, files)
	if err := ctx.Err(); err != nil {
		return err
	}
	if !asJSON {
		a.print(view.Lint(report, a.width()))
	} else if err := printJSON(a, report); err != nil {
		return err
	}
	if !report.Passed {
		return errReported
	}
	return nil
}

// readBounded reads a file or a pipe, but no more than shows it to be too large.
func (a *app) readBounded(name string) ([]byte, error) {
	file := a.In
	if name != "-" {
		var err error
		if file, err = os.Open(name); errors.Is(err, fs.ErrNotExist) {
			return nil, i18n.Errorf("%s: there is no such file", name)
		} else if err != nil {
			return nil, err
		}
		defer file.Close()
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, i18n.Errorf("%s is a folder; name the files in it", name)
	} else if err == nil && info.Size() > envoyfile.MaxSize {
		return nil, envoyfile.TooLarge(name)
	}
	return io.ReadAll(io.LimitReader(file, envoyfile.MaxSize+1))
}

// standInPorts gives each ${NAME.port} a port of its own, since no backend is running.
type standInPorts map[string]int

func (p standInPorts) variable(name string) (string, error) {
	const first, count = 10000, 50000
	if !strings.HasSuffix(name, ".port") {
		return "${" + name + "}", nil
	}
	if p[name] == 0 {
		p[name] = first + len(p)%count
	}
	return strconv.Itoa(p[name]), nil
}
