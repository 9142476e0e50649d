package xds

import (
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"
	"google.golang.org/protobuf/proto"

	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/envoyfile"
	"github.com/cplab/cplab/internal/xds/lint"
	"github.com/cplab/cplab/internal/xds/resource"
	"github.com/cplab/cplab/lab/wire"
)

// readSnapshot reads the files of a publish, and lints them while that goes ahead. It refuses only what
// it cannot read, since breaking things is the point.
func (v vocabulary) readSnapshot(names []string) ([]wire.Resource, func() []state.Finding, error) {
	var files []*envoyfile.File
	var resources []wire.Resource
	for _, name := range names {
		text, err := v.Files.Read(name)
		if err != nil {
			return nil, nil, err
		}
		file, err := envoyfile.Read(text.Path, text.Data, v.Backends.Variable)
		if err == nil {
			err = file.Incomplete()
		}
		if err != nil {
			return nil, nil, v.Unreadable(err)
		}
		files = append(files, file)
		for _, entry := range file.Entries {
			value, err := proto.MarshalOptions{Deterministic: true}.Marshal(entry.Message)
			if err != nil {
				return nil, nil, fmt.Errorf("%s: encode %s: %w", name, entry, err)
			}
			resources = append(resources, wire.Resource{TypeURL: entry.TypeURL, Value: value})
		}
	}
	now := v.State()
	findings := sync.OnceValue(func() []state.Finding {
		return sampleFindings(lint.Check(files, func(ref resource.Ref) bool { return now.InLinearCache(ref.Type, ref.Name) }))
	})
	go findings()
	return resources, findings, nil
}

// sampleFindings keeps the first few of each layer, errors first, so that every
// layer that failed still shows it.
func sampleFindings(report lint.Report) []state.Finding {
	const perLayer = 20
	var sample []state.Finding
	for _, layer := range report.Layers {
		failures := slices.DeleteFunc(slices.Clone(layer.Findings), func(f state.Finding) bool { return f.Severity != state.SeverityError })
		others := slices.DeleteFunc(layer.Findings, func(f state.Finding) bool { return f.Severity == state.SeverityError })
		sample = append(sample, append(failures, others...)[:min(len(layer.Findings), perLayer)]...)
	}
	return sample
}

// printFindings warns of what lint would find in the files of a publish, and reports whether that is anything.
func printFindings(cmd *cobra.Command, findings []state.Finding) bool {
	const shown = 8
	// Of Consistent, lint warns only where nothing is wrong with the files.
	findings = slices.DeleteFunc(slices.Clone(findings), func(f state.Finding) bool {
		return f.Layer == state.LayerConsistent && f.Severity == state.SeverityWarning
	})
	for _, finding := range findings[:min(len(findings), shown)] {
		cmd.Println(i18n.T("warning (%s): %s", lint.Title(finding.Layer), lint.Describe(finding)))
	}
	if len(findings) > shown {
		cmd.Println(i18n.T("There are more warnings; cplab lint lists them all."))
	}
	return len(findings) > 0
}
