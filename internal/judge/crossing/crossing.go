// Package crossing judges a gateway. It compares what a conversation means on the client's side with what it means
// on the provider's, in both directions, and the two may be spelled in different APIs.
//
//	judge := crossing.NewJudge(crossing.Terms{})
//	judge.Add(first)
//	verdict := judge.Verdict
package crossing

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A Crossing is one request of the client's, and each that the gateway sent the provider for it.
type Crossing struct {
	Client   wire.Exchange
	Provider []wire.Exchange
	// Prompt is the number of the user's prompt that it is about.
	Prompt int
}

// Terms say what a scenario holds the gateway to, besides the conversation.
type Terms struct {
	// Controls are those that must arrive.
	Controls wire.Controls
	// Usage and Keywords have the token counts compared, and the keywords of a schema that narrow a value.
	Usage, Keywords bool
	// Status, if set, is the usual one for the scenario's error. A provider may have its own, and either will do.
	Status int
}

// A Ruling is the verdict on a conversation.
type Ruling struct {
	Verdict  record.Verdict
	Findings []record.Finding
	// Reason says why the verdict is a skip, and Suspected whether what was seen points to a fault.
	Reason    string
	Suspected bool
	// Unplaced names what was not passed on because the other API has no place for it.
	Unplaced []string
}

// A Judge holds the ruling on the crossings so far. It looks at nothing else.
type Judge struct {
	Ruling
	terms   Terms
	earlier []Crossing
}

// NewJudge returns a Judge for one conversation.
func NewJudge(terms Terms) *Judge {
	return &Judge{Ruling: Ruling{Verdict: record.Pass, Findings: []record.Finding{}}, terms: terms}
}

// Add compares the two sides of the next crossing.
func (j *Judge) Add(c Crossing) {
	t := &turn{Ruling: &j.Ruling, Terms: j.terms, Crossing: c, number: len(j.earlier) + 1, earlier: j.earlier}
	if j.earlier = append(j.earlier, c); len(c.Provider) == 0 {
		t.checkUnasked()
	} else {
		if t.provider = c.Last(); t.provider.Asked.Err == nil {
			t.checkRequest()
		}
		t.checkAttempts()
		t.checkReply()
	}
	for _, finding := range j.Findings {
		j.Verdict = record.Worse(j.Verdict, finding.Verdict)
	}
	if j.Verdict.Failed() {
		j.Reason, j.Suspected = "", false
	} else if j.Reason != "" {
		j.Verdict = record.Skip
	}
}

// aside lists the faults that leave the conversation itself as it was.
var aside = []record.Code{
	record.WrongStop, record.LostSetting, record.WrongSchema, record.WrongUsage, record.MisleadingReply,
}

// Intact reports whether both sides still hold the same conversation.
// If they do not, whatever comes next would only show the same fault again.
func (r Ruling) Intact() bool {
	return r.Reason == "" && !slices.ContainsFunc(r.Findings, func(f record.Finding) bool {
		return f.Verdict.Failed() && !slices.Contains(aside, f.Code)
	})
}

// Last returns the provider's exchange that the client's reply stands for. There must be one.
func (c Crossing) Last() wire.Exchange { return c.Provider[len(c.Provider)-1] }

// A turn is a crossing while it is judged.
type turn struct {
	*Ruling
	Terms
	Crossing
	number   int
	earlier  []Crossing
	provider wire.Exchange
	// lostToNoPlace is true if the request lacks something that the client could not have sent.
	lostToNoPlace bool
}

func (t *turn) translates() bool { return t.Client.Asked.API != t.provider.Asked.API }

// inRequest reports a change to the request. Anchors are texts near it, by which its bytes are found.
func (t *turn) inRequest(code record.Code, verdict record.Verdict, detail string, anchors ...string) {
	if verdict == record.Silent && t.provider.Failed(record.Rejected) && t.Client.Said.Failure != nil {
		verdict = record.Loud
	}
	t.add(code, verdict, fmt.Sprintf("in request %d, the gateway %s", t.number, detail), record.BothSides{
		From: record.ClientSide, Sent: excerpt(t.Client.Request, anchors),
		Arrived: excerpt(t.provider.Request, anchors),
	})
}

// inReply is inRequest for the reply.
func (t *turn) inReply(code record.Code, verdict record.Verdict, detail string, anchors ...string) {
	t.add(code, verdict, fmt.Sprintf("in reply %d, the gateway %s", t.number, detail), record.BothSides{
		From: record.ProviderSide, Sent: replyExcerpt(t.provider, anchors), Arrived: replyExcerpt(t.Client, anchors),
	})
}

// add keeps one finding for each code: the first of the worst.
func (t *turn) add(code record.Code, verdict record.Verdict, detail string, bytes record.BothSides) {
	finding := record.Finding{
		Code: code, Verdict: verdict, Detail: detail, Turn: t.number, OwnFix: fixes[code], Bytes: &bytes,
	}
	at := slices.IndexFunc(t.Findings, func(f record.Finding) bool { return f.Code == code })
	if at < 0 {
		t.Findings = append(t.Findings, finding)
	} else if kept := t.Findings[at].Verdict; record.Worse(kept, verdict) != kept {
		t.Findings[at] = finding
	}
}

func (t *turn) skip(suspected bool, reason string) {
	t.Reason, t.Suspected = cmp.Or(t.Reason, reason), t.Suspected || suspected
}

func (t *turn) noPlace(api wire.API, what string) {
	if note := api.Info().Title + " has no place for " + what; !slices.Contains(t.Unplaced, note) {
		t.Unplaced = append(t.Unplaced, note)
	}
}

func quote(text string) string { return fmt.Sprintf("%q", safe.Clip(text, 200)) }

// fixes holds those that differ from what a loop is told.
var fixes = map[record.Code]string{
	record.LostCall:         "Pass on every call of a reply, however the provider spells it.",
	record.RepeatedCall:     "Pass on each call once.",
	record.InventedCall:     "Pass on as calls only those that the client is to run.",
	record.WrongArguments:   "Pass on a call's arguments as they arrived.",
	record.RanTruncatedCall: "Never repair or empty arguments: pass them on as they are, or end with an error.",
	record.UnansweredCall:   "Pass on every call in the history, each with its result.",
	record.WrongResult:      "Pass on each result whole, with its own call, and with its mark if it is a failure.",
	record.WrongHistory:     "Pass on the calls in the history with their arguments, and add none.",
	record.LostText:         "Pass on the model's text whole, in replies and in the history.",
	record.InventedText:     "Add no words to the conversation.",
	record.LostField: "Hand the client the reasoning and its signature in a field that its API sends back, " +
		"and restore them in the next request.",
	record.LeakedReasoning: "Keep reasoning out of the text: use the API's own field for it, or leave it out.",
	record.RejectedRequest: "Send the history in the form that this provider requires.",
	record.SwallowedError: "Check the status, and every event, for an error, and end the client's reply with one. " +
		"If a fallback answered, grade a model that has none.",
	record.WrongError: "Keep the provider's status, its message and the wait that it asks for.",
	record.CutAnswer: "End with an error when the provider's reply stops early, " +
		"and keep a stop reason that says that the model was cut short.",
	record.GaveUp:         "Accept this request, and this spelling of a reply.",
	record.WrongUsage:     "Ask the provider for its counts, and pass on the last ones that it sends.",
	record.LostPrompt:     "Pass on the system prompt and each of the user's, whole, once and in order.",
	record.WrongSchema:    "Pass on each tool with its description and its whole schema, or refuse the request.",
	record.HiddenRetry:    "Ask the provider again only after a failure.",
	record.OutranDeadline: "End the client's reply when the provider's has ended.",
}
