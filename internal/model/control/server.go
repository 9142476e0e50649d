package control

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/cplab/cplab/internal/base/fault"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/rundir"
	"github.com/cplab/cplab/internal/model/page"
)

const (
	socketName = "control"
	maxRequest = 1 << 20
)

// Server is the place at which one workspace's lab is found. One process holds it at a time.
type Server struct {
	dir    *rundir.Dir
	server *http.Server
	page   atomic.Pointer[page.Page]
}

// postName names the folder of a workspace's lab, or of the user's if workspace is "".
func postName(workspace string) string {
	if resolved, err := filepath.EvalSymlinks(workspace); err == nil && workspace != "" {
		workspace = resolved
	}
	sum := sha256.Sum256([]byte(workspace))
	return fmt.Sprintf("lab%x", sum[:6])
}

// Claim takes the server of the workspace at an absolute path, or the user's own if that is "".
func Claim(workspace string) (*Server, error) {
	dir, err := rundir.Claim(postName(workspace))
	if errors.Is(err, rundir.ErrTaken) {
		return nil, fault.Environment.Wrap(i18n.Errorf("a lab is already running here; view it with cplab watch, or quit it first"))
	}
	if err != nil {
		return nil, err
	}
	return &Server{dir: dir}, nil
}

// Kubeconfig is where the server's lab keeps its kubeconfig. The path does not
// change, so an exported KUBECONFIG stays right from one lesson to the next.
func (s *Server) Kubeconfig() string { return filepath.Join(s.dir.Path, "kubeconfig") }

// Serve offers lab at the server until Close.
func (s *Server) Serve(lab Lab) error {
	socket := filepath.Join(s.dir.Path, socketName)
	listener, err := net.Listen("unix", socket)
	if err == nil {
		err = os.Chmod(socket, 0o600)
	}
	if err != nil {
		return fault.Environment.Wrap(i18n.Errorf("open the control socket: %w; set TMPDIR to a folder on a local disk", err))
	}
	mux := http.NewServeMux()
	handle(mux, "state", lab.State)
	handle(mux, "do", lab.Do)
	handle(mux, "complete", lab.Complete)
	handle(mux, "detail", lab.Detail)
	handle(mux, "env", func(ctx context.Context, _ struct{}) (Env, error) { return lab.Env(ctx) })
	handle(mux, "page", func(context.Context, struct{}) (*page.Page, error) { return s.page.Load(), nil })
	s.server = &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }() // returns on Close
	return nil
}

// SetPage sets the lesson's page that the server gives out, for a speaker's notes.
func (s *Server) SetPage(current page.Page) { s.page.Store(&current) }

// Close stops serving, and gives the server up.
func (s *Server) Close() {
	if s.server != nil {
		_ = s.server.Close()
	}
	s.dir.Release()
}

// reply carries an error's kind too, so that cplab do exits as the command would have.
type reply[R any] struct {
	Result R          `json:"result"`
	Error  string     `json:"error,omitempty"`
	Kind   fault.Kind `json:"kind,omitempty"`
}

func oversizedError() error {
	return fault.Usage.Wrap(i18n.Errorf("the request is larger than %d MB; put long values in a file", maxRequest>>20))
}

func handle[P, R any](mux *http.ServeMux, method string, serve func(context.Context, P) (R, error)) {
	mux.HandleFunc("POST /"+method, func(w http.ResponseWriter, request *http.Request) {
		var params P
		var answer reply[R]
		err := json.NewDecoder(http.MaxBytesReader(w, request.Body, maxRequest)).Decode(&params)
		if _, oversized := errors.AsType[*http.MaxBytesError](err); oversized {
			err = oversizedError()
		} else if err != nil {
			err = fault.Usage.Wrap(i18n.Errorf("the lab cannot read the request (%w); run the same version of cplab in both terminals", err))
		} else {
			answer.Result, err = serve(request.Context(), params)
		}
		if err != nil {
			answer.Error, answer.Kind = err.Error(), fault.KindOf(err)
		}
		_ = json.NewEncoder(w).Encode(answer) // the caller may be gone
	})
}
