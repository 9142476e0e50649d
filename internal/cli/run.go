package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/engine/program"
	"github.com/cplab/cplab/internal/engine/session"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/runner"
	"github.com/cplab/cplab/internal/ui/tui"
	"github.com/cplab/cplab/internal/ui/view"
)

// shutdownGrace is how long a program has between SIGTERM and SIGKILL.
const shutdownGrace = 5 * time.Second

// exitCode ends cplab as the program under study ended.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

func (a *app) runCommand() *cobra.Command {
	var manifests []string
	var webhooks string
	var webhookPort uint16
	cmd := &cobra.Command{
		Use: "run [--apply FILE]... -- COMMAND...", Short: i18n.T("Run a lab with your own controller as the code under study"),
		Long: i18n.T(`Run a free lab, and COMMAND in it. COMMAND finds the lab's cluster in KUBECONFIG,
and holds, failures, watch commands and code restart apply to it. With no terminal,
its output passes through, and cplab ends when it does, with its exit code.`),
		Example: "  cplab run --apply crd.yaml -- ./bin/manager\n  cplab run -- go test ./... | cat",
		RunE: func(cmd *cobra.Command, args []string) error {
			command, err := studied(args, "cplab run -- ./bin/manager")
			if err != nil {
				return err
			}
			for _, name := range manifests {
				if _, err := (engine.Files{Dir: labCommand(nil).Dir}).Read(name); err != nil {
					return err
				}
			}
			studying := program.Options{Command: command, Quiet: program.DefaultQuiet}
			if studying.Webhooks, err = readWebhooks(webhooks, webhookPort); err != nil {
				return err
			}
			place, err := a.labPlace()
			if err != nil {
				return err
			}
			w, _ := a.findWorkspace() // labPlace has found it, or that there is none
			if err := a.chooseCluster(cmd.Context(), w, true); err != nil {
				return err
			}
			if studying.Webhooks != nil && !a.labs().Local {
				return fault.Usage.Wrap(i18n.Errorf("only a local cluster can call a program's webhooks; add --cluster local"))
			}
			return a.withServedLab(place, func(s servedLab) error { return a.run(cmd.Context(), s, studying, manifests) })
		},
	}
	cmd.Flags().StringArrayVar(&manifests, "apply", nil, i18n.T("apply the objects in `FILE` before COMMAND starts; may be repeated"))
	cmd.Flags().StringVar(&webhooks, "webhooks", "", i18n.T("have the admission webhooks in `FILE` call COMMAND, and give it a certificate"))
	cmd.Flags().Uint16Var(&webhookPort, "webhook-port", program.DefaultWebhookPort, i18n.T("the `PORT` on which COMMAND serves its webhooks"))
	a.addRecordFlag(cmd)
	// What follows the first word belongs to the program.
	cmd.Flags().SetInterspersed(false)
	return cmd
}

// readWebhooks returns nil if no file is named.
func readWebhooks(name string, port uint16) (*program.Webhooks, error) {
	if name == "" {
		return nil, nil
	}
	file, err := engine.Files{Dir: labCommand(nil).Dir}.Read(name)
	if err != nil {
		return nil, err
	}
	return program.ReadWebhooks(file, port)
}

// studied returns the user's command, with their environment.
func studied(args []string, example string) (runner.Command, error) {
	if len(args) == 0 {
		return runner.Command{}, fault.Usage.Wrap(i18n.Errorf("give the program's command after --, as in: %s", example))
	}
	command := runner.Command{Args: args, Env: os.Environ()}
	return command, command.Check()
}

func (a *app) run(ctx context.Context, s servedLab, studying program.Options, manifests []string) error {
	if command := &studying.Command; !a.interactive() {
		command.Stdout, command.Stderr = a.Out, a.Err
		// It has a process group of its own, in which reading a terminal would stop it.
		if !isTerminal(a.In) {
			command.Stdin = a.In
		}
	}
	stop := a.showProgress(i18n.T("starting the lab"))
	lab, err := a.startProgram(ctx, s, studying, manifests)
	if stop(); err != nil {
		return err
	}
	if a.interactive() {
		defer lab.Program.Terminate(shutdownGrace)
		return tui.Run(ctx, tui.Options{Lab: s.Session, Title: "cplab run", View: view.Program, Dir: s.dir}, a.In, a.Out)
	}
	var code int
	select {
	case code = <-lab.Program.Exited():
	case <-ctx.Done():
		code = lab.Program.Terminate(shutdownGrace)
	}
	if code == 0 {
		return nil
	}
	return exitCode(code)
}

func (a *app) startProgram(ctx context.Context, s servedLab, studying program.Options, manifests []string) (*session.Lab, error) {
	options := session.Options{
		Parts: []string{state.PartXDS, state.PartCluster}, Kind: a.labs().Kind, Local: a.labs().Local,
		Program: &studying,
		// Within Start, so that no command from outside finds the lab before its program.
		Prepare: func(ctx context.Context, lab *session.Lab) error {
			if err := lab.RunPods(ctx); err != nil {
				return err
			}
			for _, name := range manifests {
				if strings.HasPrefix(name, "-") {
					name = "./" + name
				}
				if _, err := lab.Do(ctx, []string{"object", "apply", name}, engine.Files{Dir: s.dir}); err != nil {
					return fault.Usage.Wrap(err)
				}
			}
			return nil
		},
	}
	return s.Start(ctx, options, nil)
}
