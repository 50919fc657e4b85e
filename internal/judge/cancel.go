package judge

import "github.com/relay/relay/internal/record"

// checkCancel checks that a prompt which was cancelled started nothing more, also after it had returned.
// The report of the cancel tells the caller that nothing more happens, so it excuses neither.
func checkCancel(p *prompt, out *report) {
	if p.cancelMS == 0 {
		return
	}
	for _, r := range p.runs {
		if r.StartMS > p.cancelMS {
			out.fail(record.RanAfterCancel, r.after, "this tool started after the cancel: %s", r)
		}
	}
	for _, t := range p.turns {
		if t.StartMS > p.cancelMS {
			out.fail(record.RanAfterCancel, t, "request %d was sent after the cancel", t.label)
			return
		}
	}
}
