package doctor

import (
	"context"
	"encoding/json"
	"go/version"
	"io/fs"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/runner/modules"
)

// patience is how long the network or a container engine has to answer.
const patience = 15 * time.Second

func withPatience(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, patience, i18n.Errorf("no answer within %s", patience))
}

// oldestToSwitch is the first Go that can fetch a newer one. Those before it may lack -C too.
const oldestToSwitch = "go1.21"

// goSettings is part of go env.
type goSettings struct{ GOVERSION, GOTOOLCHAIN, GOPROXY, GOCACHE, GOMODCACHE string }

// tools is what the go command shows of itself.
type tools struct {
	goCommand, modules Check
	caches             []place
}

func (m Machine) checkTools(ctx context.Context) tools {
	needed := neededGo(m.Files)
	install := i18n.T("Install Go %s or later from https://go.dev/dl. Until then, only the reading, the demos and the YAML exercises work.", strings.TrimPrefix(needed, "go"))
	t := tools{modules: Check{Status: Skipped, Message: i18n.T("not checked, since that needs Go")}}
	if _, err := exec.LookPath("go"); err != nil {
		t.goCommand = failed(i18n.T("there is no go command on PATH"), install)
		return t
	}
	var settings goSettings
	if own, _ := modules.Go(ctx, "", []string{"GOTOOLCHAIN=local"}, "env", "GOVERSION"); version.IsValid(own) && version.Compare(own, oldestToSwitch) < 0 {
		t.goCommand = failed(i18n.T("%s is too old: exercises need %s", own, needed), install)
		return t
	}
	// GOPROXY is asked apart, since the rest must not start the download of a toolchain.
	output, err := modules.Go(ctx, "/", []string{"GOPROXY=off"}, "env", "-json", "GOVERSION", "GOTOOLCHAIN", "GOCACHE", "GOMODCACHE")
	if err == nil {
		err = json.Unmarshal([]byte(output), &settings)
	}
	if err == nil {
		settings.GOPROXY, err = modules.Go(ctx, "/", nil, "env", "GOPROXY")
	}
	if err != nil {
		t.goCommand = failed(i18n.T("the go command does not work: %v", err), install)
		return t
	}
	t.caches = []place{{settings.GOCACHE, "GOCACHE"}, {settings.GOMODCACHE, "GOMODCACHE"}}
	installed := release.FindString(settings.GOVERSION)
	t.goCommand = passed(installed)
	tooOld := version.Compare(installed, needed) < 0
	if tooOld {
		t.goCommand = failed(i18n.T("%s is too old: exercises need %s", settings.GOVERSION, needed), install)
	}

	course, err := modules.Unpack(m.Files)
	if err != nil {
		t.modules.Message = i18n.T("not checked: %v", err) // checkDisk reports the cause
		return t
	}
	defer course.Close()
	if tooOld {
		switch fetched, err := course.GoVersion(ctx); {
		case err == nil && version.Compare(release.FindString(fetched), needed) >= 0:
			t.goCommand = passed(i18n.T("%s, which %s has fetched", fetched, installed))
		case strings.HasSuffix(settings.GOTOOLCHAIN, "auto"):
			t.goCommand = warning(i18n.T("%s is too old, so it will fetch %s through GOPROXY", installed, needed), i18n.T("Have it do so now, with: cplab modules"))
		default:
			return t
		}
	}
	t.modules = checkModules(ctx, course, settings.GOPROXY)
	return t
}

func checkModules(ctx context.Context, course *modules.Course, proxy string) Check {
	if course.Cached(ctx) == nil {
		return passed(i18n.T("all that exercises need are in the module cache, so no network is needed"))
	}
	ctx, cancel := withPatience(ctx)
	defer cancel()
	if err := course.Reach(ctx); err != nil {
		return failed(i18n.T("some are missing, and GOPROXY=%s does not supply them: %v", password.ReplaceAllString(proxy, "://***@"), err),
			i18n.T("Name a module proxy near you, with: go env -w GOPROXY=URL\nOr use a release's archive, which needs no network: cplab modules %s", modules.ArchiveName))
	}
	return warning(i18n.T("some are missing, and the first check of Go code will fetch them"), i18n.T("Fetch them now, with: cplab modules"))
}

var (
	// release finds go1.26.8 in a version that has experiments or a commit around it.
	release = regexp.MustCompile(`go\d+(\.\d+)*((rc|beta)\d+)?`)
	// password is kept out of a report, which people paste when they ask for help.
	password = regexp.MustCompile(`://[^/,|]*@`)
)

func neededGo(files fs.FS) string {
	goMod, _ := fs.ReadFile(files, "go.mod")
	if parsed, err := modfile.ParseLax("go.mod", goMod, nil); err == nil && parsed.Go != nil {
		return "go" + parsed.Go.Version
	}
	return "go1"
}
