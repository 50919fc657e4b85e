// Package recorded judges a client from its traffic alone: no tool run, answer or script is known.
//
//	var client recorded.Client
//	for i, exchange := range traffic {
//		review := client.Add(i+1, exchange)
//	}
//
// Real traffic mixes agents, side requests and compacted histories. So a request is held against
// each earlier exchange that it could go on from, and is at fault only if it is so against all of them.
package recorded

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/relay/relay/internal/judge"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// What a Client remembers is bounded, so that it can watch for hours.
const (
	mostKept      = 256
	mostKeptBytes = 64 << 20
)

// A Client is the sender of some traffic. The zero Client has sent nothing.
type Client struct {
	// kept holds the latest exchanges, the oldest first.
	kept  []*exchange
	bytes int
	// unseenCalls holds the ids of calls that were made before the traffic began, and that only the provider keeps.
	unseenCalls map[string]bool
}

// An exchange is a request and its reply, with what has been worked out about them.
type exchange struct {
	number int
	asked  *wire.Request
	said   record.Said
	size   int
	// questions holds the user's messages that set off the present turns. One of them is the question.
	questions []string
	problems  []problem
}

// A problem is worded without the numbers of requests, so that it reads the same in each that has it.
type problem struct {
	code record.Code
	text string
}

// A Review is the word on one request.
type Review struct {
	// Follows is the number of the exchange that it goes on from, or 0.
	Follows  int
	Findings []Finding
	// Doubt, if set, says what could not be seen.
	Doubt string
}

// A Finding is a fault of one request. Its Turn is that request's number.
type Finding struct {
	record.Finding
	// Subject is the same in every request that has this fault.
	Subject string
	// Old is true if the request before it had the fault too.
	Old bool
}

// Add judges the next request. The reply that it got shows in the verdicts, and in the judging of later requests.
func (c *Client) Add(number int, seen wire.Exchange) Review {
	request := seen.Asked
	if request.Err != nil {
		return Review{Doubt: unread(number, request)}
	}
	e := &exchange{
		number: number, asked: request, said: seen.Said,
		size: len(request.Body) + request.HistorySize() + len(seen.Reply),
	}
	defer c.keep(e)
	if len(request.Unresolved) > 0 {
		c.excuseResults(request)
		return Review{
			Doubt: fmt.Sprintf("request %d refers to %.80q, which is not in the traffic",
				number, request.Unresolved[0]),
		}
	}
	step := c.bestStep(request)
	e.questions, e.problems = step.questions, slices.Concat(step.problems, unpaired(request, c.unseenCalls))
	var review Review
	if step.doubt != "" {
		review.Doubt = fmt.Sprintf("request %d %s", number, step.doubt)
	}
	var earlier []problem
	if step.from != nil {
		earlier = step.from.problems
		if !step.again {
			review.Follows = step.from.number
		}
	}
	for _, p := range e.problems {
		review.Findings = append(review.Findings, Finding{
			p.in(number, seen), string(p.code) + " " + p.text, slices.Contains(earlier, p),
		})
	}
	return review
}

func unread(number int, request *wire.Request) string {
	if len(request.Body) == 0 {
		return "the file holds no requests, only replies"
	}
	return fmt.Sprintf("relay cannot read request %d: %s", number, clip(request.Err.Error()))
}

// in returns the problem as a finding. It is loud if the provider refused the request.
func (p problem) in(number int, seen wire.Exchange) record.Finding {
	finding := record.Finding{
		Code: p.code, Detail: fmt.Sprintf("request %d %s", number, p.text), Verdict: record.Silent, Turn: number,
	}
	if slices.Contains(record.ShownOnly, p.code) {
		finding.Verdict = record.Pass
	} else if seen.Status == http.StatusBadRequest || seen.Status == http.StatusUnprocessableEntity {
		finding.Verdict = record.Loud
	}
	return finding
}

// bestStep returns how a request goes on from the traffic so far:
// without a fault if it can, and else from the likeliest exchange.
func (c *Client) bestStep(request *wire.Request) step {
	best := step{questions: judge.OpeningQuestions(request)}
	last := lastWords(request)
	for _, earlier := range slices.Backward(c.kept) {
		s, ok := follow(earlier, request, last)
		switch {
		case !ok:
		case len(s.problems) == 0 && s.doubt == "":
			return s
		case best.from == nil, s.isLikelierThan(best):
			best = s
		}
	}
	return best
}

func (c *Client) keep(e *exchange) {
	c.kept, c.bytes = append(c.kept, e), c.bytes+e.size
	for len(c.kept) > mostKept || c.bytes > mostKeptBytes && len(c.kept) > 1 {
		c.bytes -= c.kept[0].size
		c.kept = slices.Delete(c.kept, 0, 1)
	}
}

// excuseResults notes the results in a request whose history is known only in part. Later requests build on that part.
func (c *Client) excuseResults(request *wire.Request) {
	if c.unseenCalls == nil {
		c.unseenCalls = map[string]bool{}
	}
	for _, item := range request.Items {
		if item.Kind == wire.Result {
			c.unseenCalls[item.Call.ID] = true
		}
	}
}
