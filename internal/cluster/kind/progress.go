package kind

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"sigs.k8s.io/kind/pkg/log"

	"github.com/cplab/cplab/internal/base/i18n"
)

// progress is what is being done to each cluster. Its zero value is nothing.
type progress struct {
	mu    sync.Mutex
	tasks map[string]task // by cluster
}

type task struct {
	doing string
	began time.Time
}

// set records what is being done to a cluster, or with "" that it is done.
func (p *progress) set(name, doing string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.tasks == nil {
		p.tasks = map[string]task{}
	}
	current, underWay := p.tasks[name]
	switch {
	case doing == "":
		delete(p.tasks, name)
	case underWay:
		p.tasks[name] = task{doing, current.began}
	default:
		p.tasks[name] = task{doing, time.Now()}
	}
}

// String describes the oldest task.
func (p *progress) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	line, oldest := "", time.Now()
	for name, t := range p.tasks {
		if !t.began.After(oldest) {
			line, oldest = fmt.Sprintf("kind %s (%s): %s", name, time.Since(t.began).Round(time.Second), t.doing), t.began
		}
	}
	return line
}

// stageStart matches kind's announcement of a stage, up to its emoji.
var stageStart = regexp.MustCompile(`^ • ([ -~]*[!-~])`)

// stageLogger reports each stage of kind's work, and drops the rest of its log.
type stageLogger struct {
	log.NoopLogger
	log.NoopInfoLogger
	report func(stage string)
}

func (l stageLogger) V(log.Level) log.InfoLogger { return l }

func (l stageLogger) Infof(format string, args ...any) {
	if match := stageStart.FindStringSubmatch(fmt.Sprintf(format, args...)); match != nil {
		l.report(stageName(match[1]))
	}
}

// stageName translates the stages of a one-node cluster, and leaves any other as it is.
func stageName(stage string) string {
	if image, found := strings.CutPrefix(stage, "Ensuring node image "); found {
		return i18n.T("Ensuring node image %s", image)
	}
	switch stage {
	case "Preparing nodes":
		return i18n.T("Preparing nodes")
	case "Writing configuration":
		return i18n.T("Writing configuration")
	case "Starting control-plane":
		return i18n.T("Starting control-plane")
	case "Installing CNI":
		return i18n.T("Installing CNI")
	case "Installing StorageClass":
		return i18n.T("Installing StorageClass")
	}
	return stage
}
