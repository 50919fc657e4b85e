package recorded

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
)

// A Tally sums up the reviews of one conversation's requests.
type Tally struct {
	findings []record.Finding
	subjects []string
	doubt    string
	// carried is true once a request of the conversation has gone on from a reply,
	// or a reply of it has been gone on from.
	carried bool
	// open is the number of the last reply, if it has calls and no request has gone on from it.
	open int
}

// mostSaid bounds how many faults of one code are spelled out.
const mostSaid = 6

// Add counts the review of a request, whose reply had calls or not.
func (t *Tally) Add(number int, review Review, hadCalls bool) {
	t.doubt, t.carried, t.open = cmp.Or(t.doubt, review.Doubt), t.carried || review.Follows > 0, 0
	if hadCalls {
		t.open = number
	}
	for _, finding := range review.Findings {
		at := slices.IndexFunc(t.findings, func(earlier record.Finding) bool { return earlier.Code == finding.Code })
		said := slice.Keep(t.subjects, func(subject string) bool {
			return strings.HasPrefix(subject, string(finding.Code))
		})
		switch {
		case at < 0:
			t.findings, t.subjects = append(t.findings, finding.Finding), append(t.subjects, finding.Subject)
			continue
		case len(said) < mostSaid && !slices.Contains(said, finding.Subject):
			t.findings[at].Detail, t.subjects = t.findings[at].Detail+"\n"+
				finding.Detail, append(t.subjects, finding.Subject)
		}
		t.findings[at].Verdict = record.Worse(t.findings[at].Verdict, finding.Verdict)
	}
}

// Followed notes that a request, of this conversation or another, has gone on from one of its replies.
func (t *Tally) Followed(by Review) {
	if t.carried = true; t.open == by.Follows {
		t.open = 0
	}
	t.doubt = cmp.Or(t.doubt, by.Doubt)
	if at := slices.IndexFunc(by.Findings, func(f Finding) bool { return f.Verdict.Failed() && !f.Old }); at >= 0 {
		t.doubt = cmp.Or(t.doubt, fmt.Sprintf(
			"request %d goes on from it with a fault, which stands under a later conversation", by.Findings[at].Turn))
	}
}

// Verdict returns the word on the conversation. The reason is that of a skip.
func (t *Tally) Verdict() (verdict record.Verdict, findings []record.Finding, reason string) {
	verdict, findings = record.Pass, append([]record.Finding{}, t.findings...)
	for _, finding := range findings {
		verdict = record.Worse(verdict, finding.Verdict)
	}
	switch {
	case verdict.Failed():
		return verdict, findings, ""
	case t.doubt != "":
		return record.Skip, findings, t.doubt
	case t.open > 0:
		return record.Skip, findings, fmt.Sprintf("no request shows what became of the calls in reply %d", t.open)
	case !t.carried:
		return record.Skip, findings, "no request goes on from a reply, so there was nothing to carry"
	}
	return verdict, findings, ""
}
