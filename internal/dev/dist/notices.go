package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/runner/modules"
)

// component is a module, or Go itself.
type component struct{ name, root string }

// linkedPackages returns the folders of the packages that cplab is linked from.
func linkedPackages(ctx context.Context, platform modules.Platform) (map[component][]string, error) {
	settings, err := runGo(ctx, platform, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(strings.TrimSpace(string(settings)), "\n")
	listing, err := runGo(ctx, platform, "list", "-deps", "-json=Dir,Module", mainPackage)
	if err != nil {
		return nil, err
	}
	folders := map[component][]string{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p struct {
			Dir    string
			Module *struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		owner := component{"Go " + goVersion, goRoot}
		if p.Module != nil {
			if p.Module.Main {
				continue
			}
			owner = component{p.Module.Path + " " + p.Module.Version, p.Module.Dir}
		}
		folders[owner] = append(folders[owner], p.Dir)
	}
	return folders, nil
}

var (
	licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|unlicense)([-._].*)?$`)
	noticeFile  = regexp.MustCompile(`(?i)^(notice|patents|copyright)([-._].*)?$`)
)

// notices gathers the legal texts that cover each component's packages. A component
// with no licence is an error, since nothing then allows us to hand it out.
func notices(packages map[component][]string) ([]byte, error) {
	out := bytes.NewBufferString("cplab is linked with the software below. Each text is as its authors published it.\n")
	rule := strings.Repeat("=", 80)
	byName := func(a, b component) int { return strings.Compare(a.name, b.name) }
	for _, c := range slices.SortedFunc(maps.Keys(packages), byName) {
		names, err := legalFiles(c.root, packages[c])
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(names, licenceFile.MatchString) {
			return nil, fmt.Errorf("%s has no licence in %s", c.name, c.root)
		}
		for _, name := range names {
			text, err := os.ReadFile(filepath.Join(c.root, name))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(out, "\n%s\n%s: %s\n%[1]s\n\n%[4]s\n", rule, c.name, name, bytes.TrimRight(text, "\r\n"))
		}
	}
	return out.Bytes(), nil
}

// legalFiles looks in each folder and those above it, up to root, since code that a
// module has copied from elsewhere keeps its own licence beside it.
func legalFiles(root string, folders []string) ([]string, error) {
	searched := map[string]bool{}
	var names []string
	for _, folder := range folders {
		folder, err := filepath.Rel(root, folder)
		if err != nil {
			return nil, err
		}
		for ; !searched[folder]; folder = filepath.Dir(folder) {
			searched[folder] = true
			entries, err := os.ReadDir(filepath.Join(root, folder))
			if err != nil {
				return nil, err
			}
			for _, entry := range entries {
				name := entry.Name()
				if !entry.IsDir() && filepath.Ext(name) != ".go" && (licenceFile.MatchString(name) || noticeFile.MatchString(name)) {
					names = append(names, filepath.Join(folder, name))
				}
			}
		}
	}
	slices.Sort(names)
	return names, nil
}
