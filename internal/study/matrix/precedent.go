package matrix

import (
	"cmp"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
)

// Precedent returns the traced cause of a path's cell in this matrix, if another cell fails in just the same way:
// in the same scenario, API and mode, and with the same worst finding. If the path is spared only by a stop reason,
// it says that. Otherwise it returns nil. Version is that of the other cell's framework, or empty.
func (r *Result) Precedent(path, version string, other record.Cell) *record.Precedent {
	at := slices.Index(r.APIs, other.API)
	if at < 0 || !other.Verdict.Failed() {
		return nil
	}
	t := r.Tables[at]
	p, s := t.Column(path), slices.Index(scenario.Names(t.Scenarios), other.Scenario)
	m := slices.Index(t.Modes, other.Stream)
	if p < 0 || s < 0 || m < 0 {
		return nil
	}
	info := r.Paths[slices.IndexFunc(r.Paths, func(info record.PathInfo) bool { return info.Name == path })]
	found := &record.Precedent{Framework: cmp.Or(info.Framework, path), Version: info.Version}
	if strings.TrimPrefix(version, "v") != strings.TrimPrefix(info.Version, "v") {
		found.OtherVersion = version
	}
	own := t.At(s, p)[m]
	cause, traced := t.CauseOf(own)
	_, code := impactOf(other, false)
	isSame := func(f record.Finding) bool { return f.Code == code && f.Verdict == own.Verdict }
	switch {
	case traced && t.NeedsCause(own) && slices.ContainsFunc(own.Findings, isSame):
		found.Title, found.Where, found.Why = cause.Title, cause.Where, cause.Why
		found.Remedy = wordRemedies(path, cause, func(string) []string { return nil })
	case own.Flagged && other.Verdict == record.Silent && slices.Contains(toldByAFlag, code):
		found.Flagged, found.Remedy = true, "Check that before you use the answer, as relay's path "+path+" does."
	default:
		return nil
	}
	return found
}

// toldByAFlag lists the findings that a caller avoids by reading why the run ended.
var toldByAFlag = []record.Code{record.CutAnswer, record.EmptySuccess, record.SwallowedError, record.TurnLimit}
