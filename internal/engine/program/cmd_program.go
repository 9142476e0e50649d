package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cplab/cplab/internal/base/cmdtree"
	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/textfile"
	"github.com/cplab/cplab/internal/engine"
	"github.com/cplab/cplab/internal/model/state"
)

// largestReply bounds the bytes of a reply that the state keeps.
const largestReply = 64 << 10

func (p *Part) programCommands(use engine.Use) *cobra.Command {
	var inPlace bool
	put := &cobra.Command{
		Use: "put FILE [NAME]", Short: i18n.T("Save a file in its folder, under its own name or as NAME"),
		Example: "  program put green.yaml services.yaml", Args: cmdtree.Between(1, 2), ValidArgsFunction: use.Completes(use.FileNames, nil),
		RunE: p.ofProject(func(_ *cobra.Command, args []string) error {
			file, err := use.Files.Read(args[0])
			if err == nil {
				file.Data, err = p.surroundings.Fill(file)
			}
			if err != nil {
				return err
			}
			return p.save(append(args, path.Base(args[0]))[1], append([]byte{}, file.Data...), inPlace)
		}),
	}
	put.Flags().BoolVar(&inPlace, "in-place", false, i18n.T("empty the file and write it, as some editors do, in place of a rename"))
	return cmdtree.Group("program", i18n.T("A project's program"), put, &cobra.Command{
		Use: "remove NAME", Short: i18n.T("Remove a file from its folder"), Example: "  program remove services.yaml", Args: cmdtree.Exactly(1),
		RunE: p.ofProject(func(_ *cobra.Command, args []string) error {
			if _, present := p.files[args[0]]; !present {
				return fault.Usage.Wrap(i18n.Errorf("the program's folder has no %s", args[0]))
			}
			return p.save(args[0], nil, false)
		}),
	}, p.getCommand(), &cobra.Command{
		Use: "reply", Short: i18n.T("Wait for the reply to program get --detach"), Args: cmdtree.Exactly(0),
		RunE: p.ofProject(func(cmd *cobra.Command, _ []string) error {
			if p.detached == nil {
				return fault.Usage.Wrap(i18n.Errorf("no request is waiting; send one with: program get PATH --detach"))
			}
			select {
			case reply := <-p.detached:
				p.detached = nil
				p.showReply(cmd, reply)
				return nil
			case <-cmd.Context().Done():
				return context.Cause(cmd.Context())
			}
		}),
	})
}

func (p *Part) getCommand() *cobra.Command {
	var detach bool
	get := &cobra.Command{
		Use: "get PATH", Short: i18n.T("Ask it over HTTP, at CPLAB_LISTEN"), Example: "  program get /readyz", Args: cmdtree.Exactly(1),
		RunE: p.ofProject(func(cmd *cobra.Command, args []string) error {
			if _, err := url.ParseRequestURI(args[0]); err != nil || !strings.HasPrefix(args[0], "/") {
				return fault.Usage.Wrap(i18n.Errorf("%q is no path; write one such as /readyz", args[0]))
			}
			if detach {
				// It ends with the lab's patience, or with the program.
				ctx, detached := context.WithoutCancel(cmd.Context()), make(chan state.Reply, 1)
				go func() { detached <- p.get(ctx, args[0]) }()
				p.detached = detached
				return nil
			}
			reply := p.get(cmd.Context(), args[0])
			if cmd.Context().Err() != nil {
				return context.Cause(cmd.Context())
			}
			p.showReply(cmd, reply)
			return nil
		}),
	}
	get.Flags().BoolVar(&detach, "detach", false, i18n.T("leave the request under way, until program reply"))
	return engine.ReadOnly(get)
}

func (p *Part) showReply(cmd *cobra.Command, reply state.Reply) {
	p.store.Record(func(emit state.Emit) {
		if reply != p.reply {
			emit(state.Event{Source: state.SourceCode, Kind: "reply", Summary: reply.String(), Failed: reply.Status == 0}, nil)
		}
		p.reply = reply
	})
	cmd.Println(strings.TrimSpace(fmt.Sprint(reply.Status, " ", reply.Error, textfile.Printable(reply.Body))))
}

func (p *Part) ofProject(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if p.options.Project == nil {
			return fault.Usage.Wrap(i18n.Errorf("this is for a project's program; one under cplab run has your own folder and ports"))
		}
		return run(cmd, args)
	}
}

// save writes a file, or removes it if content is nil, for this run of the program and for later ones.
func (p *Part) save(name string, content []byte, inPlace bool) error {
	if !filepath.IsLocal(name) || strings.Contains(name, "/") || name == "." {
		return fault.Usage.Wrap(i18n.Errorf("%q is no name for a file in the program's folder; leave out the path", name))
	}
	if p.files[name] = content; content == nil {
		delete(p.files, name)
	}
	var r *run
	p.store.Update(func() {
		if p.logAtPut = len(p.log); p.running() {
			r = p.run
		}
	})
	if r == nil {
		return nil
	}
	return r.Save(name, content, inPlace)
}

func (p *Part) get(ctx context.Context, path string) state.Reply {
	ctx, cancel := p.lab.WithPatience(ctx, p.lab.Patience(), i18n.Errorf("no reply within %s", p.lab.Patience()))
	defer cancel()
	reply := state.Reply{Path: path}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+p.options.Project.Port.Address()+path, nil)
	if err != nil {
		return state.Reply{Path: path, Error: err.Error()}
	}
	// Not a Client, which would follow a redirection to wherever the program liked.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		for errors.Unwrap(err) != nil { // the rest names ports, which differ in each run
			err = errors.Unwrap(err)
		}
		return state.Reply{Path: path, Error: state.Clip(err.Error())}
	}
	defer response.Body.Close()
	reply.ContentType = state.Clip(response.Header.Get("Content-Type"))
	body, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	if reply.Status, reply.Body = response.StatusCode, strings.ToValidUTF8(string(body), "\uFFFD"); err != nil {
		reply.Error = state.Clip(err.Error())
	}
	return reply
}
