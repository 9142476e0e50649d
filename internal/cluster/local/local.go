// Package local is a cluster with no node: Kubernetes' own kube-apiserver and
// kube-controller-manager, as processes of this machine, on the lab's etcd.
package local

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/base/liblog"
	"github.com/cplab/cplab/internal/base/patience"
	"github.com/cplab/cplab/internal/base/process"
	"github.com/cplab/cplab/internal/cluster/etcd"
)

const (
	startLimit = 2 * time.Minute
	// pollGap paces the wait for /readyz, which announces itself in no other way.
	pollGap = 50 * time.Millisecond
)

// Options says how a cluster is started.
type Options struct {
	// Dir is where it keeps its data and its keys.
	Dir string
	// Failed is called if the cluster breaks down after it has started.
	Failed func(error)
}

// Cluster is a running cluster.
type Cluster struct {
	dir      string
	config   *rest.Config
	database *etcd.Database

	// alive ends with Close, or with the cause of a breakdown. The programs end with it.
	alive   context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	closing atomic.Bool
}

// Start returns an empty cluster once its controllers are at work.
func Start(ctx context.Context, options Options) (*Cluster, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	database, err := etcd.Start(options.Dir)
	if err != nil {
		return nil, err
	}
	c := &Cluster{dir: options.Dir, database: database}
	c.alive, c.end = context.WithCancelCause(database.Broken)

	starting, cancel := patience.WithLimit(c.alive, startLimit, context.DeadlineExceeded)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	if err := c.start(starting); err != nil {
		err = cmp.Or(context.Cause(ctx), context.Cause(c.alive), err)
		c.Close()
		return nil, i18n.Errorf("cannot start a local cluster: %w", err)
	}
	context.AfterFunc(c.alive, func() {
		if !c.closing.Load() {
			options.Failed(context.Cause(c.alive))
		}
	})
	return c, nil
}

func (c *Cluster) start(ctx context.Context) error {
	port, err := freePort()
	if err != nil {
		return err
	}
	if c.config, err = writeCredentials(c.dir, fmt.Sprintf("https://127.0.0.1:%d", port)); err != nil {
		return err
	}
	core, err := corev1client.NewForConfig(c.config)
	if err != nil {
		return err
	}
	await := func(probe func(context.Context) error) error {
		return wait.PollUntilContextCancel(ctx, pollGap, true, func(ctx context.Context) (bool, error) { return probe(ctx) == nil, nil })
	}

	c.running.Go(func() { c.run(c.alive, apiServer, c.serverFlags(port)) })
	if err := await(func(ctx context.Context) error { return core.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() }); err != nil {
		return err
	}
	if err := c.keepControllers(); err != nil {
		return err
	}
	// A controller makes this account, and no Pod is admitted without it.
	return await(func(ctx context.Context) error {
		_, err := core.ServiceAccounts(metav1.NamespaceDefault).Get(ctx, "default", metav1.GetOptions{})
		return err
	})
}

func (c *Cluster) serverFlags(port int) []string {
	return []string{
		// By default it listens on every interface, and writes to /var/run.
		"--bind-address=127.0.0.1", fmt.Sprint("--secure-port=", port), "--cert-dir=" + c.dir,
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none",
		"--tls-cert-file=" + c.file(certFile), "--tls-private-key-file=" + c.file(keyFile),
		"--token-auth-file=" + c.file(tokenFile), "--anonymous-auth=false", "--authorization-mode=RBAC",
		"--service-account-key-file=" + c.file(keyFile), "--service-account-signing-key-file=" + c.file(keyFile),
		"--service-account-issuer=https://kubernetes.default.svc", "--service-cluster-ip-range=10.96.0.0/16",
		// Nothing routes a cluster IP here, so a webhook behind a Service is looked up by its endpoints.
		"--enable-aggregator-routing=true",
		"--etcd-servers=" + c.database.URL, "--etcd-compaction-interval=0",
		"--allow-privileged=true", "--profiling=false",
	}
}

func (c *Cluster) file(name string) string { return filepath.Join(c.dir, name) }

// run keeps a program until ctx ends. If it ends sooner, so does the cluster.
func (c *Cluster) run(ctx context.Context, program string, flags []string) {
	path, err := find(program)
	if err != nil {
		c.end(err)
		return
	}
	cmd := exec.Command(path, flags...)
	cmd.Dir, cmd.Env = c.dir, []string{"HOME=" + c.dir}
	var lastWords string
	started, err := process.Start(cmd, process.Options{Printed: func(line string) {
		if text := strings.TrimSpace(line); text != "" && !informs(text) {
			lastWords = text
			fmt.Fprintf(liblog.Writer, "%s: %s\n", program, text)
		}
	}})
	if err != nil {
		c.end(err)
		return
	}
	defer context.AfterFunc(ctx, func() { started.Signal(syscall.SIGKILL) })() // it has nothing to save
	if ended, _ := started.Wait(); ctx.Err() == nil {
		c.end(i18n.Errorf("%s has ended (%s): %s", path, ended, lastWords))
	}
}

// informs reports whether a line of klog's is mere information, or a warning.
func informs(line string) bool {
	return len(line) > 1 && (line[0] == 'I' || line[0] == 'W') && '0' <= line[1] && line[1] <= '9'
}

// freePort is needed because kube-apiserver will not choose one.
func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

// Config reaches the API server directly, with every permission.
func (c *Cluster) Config() *rest.Config { return rest.CopyConfig(c.config) }

// Close ends both programs, and etcd.
func (c *Cluster) Close() {
	c.closing.Store(true)
	c.end(nil)
	c.running.Wait()
	c.database.Close()
}
