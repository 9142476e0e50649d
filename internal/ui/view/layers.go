package view

import (
	"slices"
	"strings"

	"github.com/cplab/cplab/internal/base/draw"
	"github.com/cplab/cplab/internal/base/i18n"
	"github.com/cplab/cplab/internal/model/state"
	"github.com/cplab/cplab/internal/xds/lint"
)

// hurdle is one thing that a snapshot meets on its way to a request.
type hurdle struct{ name, verdict, detail string }

// drawLayers shows what each layer of checking made of the latest publish, from
// its files to a real request. Its focus is a key.
func drawLayers(f frame) []string {
	const nameWidth, detailLines = 14, 5
	key, _ := f.focusKey()
	publish := f.lastPublish(key)
	if publish.Seq == 0 {
		return f.note(i18n.T("The cache has no snapshot."))
	}
	hurdles := lintHurdles(publish.Findings)
	if publish.Error != "" {
		hurdles = append(hurdles, hurdle{i18n.T("publish"), draw.Notable(i18n.T("REFUSED")), publish.Error})
	} else {
		hurdles = append(hurdles, hurdle{i18n.T("publish"), i18n.T("stored in the cache"), ""})
		hurdles = append(hurdles, f.clientHurdles(key)...)
	}

	lines := []string{draw.Strong(draw.Fit(i18n.T("LAYER"), nameWidth) + i18n.T("VERSION %s (key %s)", orDash(publish.Version), orDash(key)))}
	for _, h := range hurdles {
		lines = append(lines, draw.Fit(h.name, nameWidth)+h.verdict)
		detail := draw.Wrap(draw.Safe(h.detail), f.width-nameWidth-2, draw.Plain)
		if len(detail) > detailLines {
			// An error that has been wrapped again and again has its cause at the end.
			detail = append([]string{detail[0], "…"}, detail[len(detail)-detailLines+2:]...)
		}
		if h.detail != "" {
			lines = append(lines, draw.Indent(strings.Repeat(" ", nameWidth+2), detail)...)
		}
	}
	return lines
}

func lintHurdles(findings []state.Finding) []hurdle {
	var hurdles []hurdle
	for _, layer := range state.Layers {
		h := hurdle{lint.Title(layer), draw.Good(i18n.T("finds nothing")), ""}
		// A layer's errors come before its other findings.
		if i := slices.IndexFunc(findings, func(f state.Finding) bool { return f.Layer == layer }); i >= 0 {
			first := findings[i]
			if h.verdict = draw.Bad(i18n.T("CAUGHT IT")); first.Severity != state.SeverityError {
				h.verdict = i18n.T("passes, with a remark")
			}
			h.verdict += "  " + draw.Safe(first.Resource)
			if h.detail = first.Message; layer == state.LayerValidate {
				h.detail = first.Field[strings.LastIndex(first.Field, ".")+1:] + ": " + first.Message
			}
		}
		hurdles = append(hurdles, h)
	}
	return hurdles
}

// clientHurdles describes the newest client under key, and its latest request.
func (f frame) clientHurdles(key string) []hurdle {
	for _, stream := range slices.Backward(f.Streams) {
		if stream.Key != key {
			continue
		}
		client := hurdle{i18n.T("client"), draw.Good(i18n.T("accepts everything")), ""}
		if typ := troubledType([]state.Stream{stream}); typ != "" {
			client.verdict, client.detail = typ+" "+f.standing(stream, typ), strings.ReplaceAll(stream.Types[typ].Error, "type.googleapis.com/", "…")
		}
		request := hurdle{i18n.T("request"), draw.Dim(i18n.T("none made")), ""}
		if last, made := f.requestSincePublish(stream); made {
			request.verdict = outcomeOf(last)
		} else if stream.Client != "grpc" {
			request.verdict = f.replies(stream)
		}
		return []hurdle{client, request}
	}
	return nil
}
