package mutation_test

import (
	"encoding/json"
	"errors"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A contrary does the opposite of what the matching `good` lines say, and must earn one of the codes.
type contrary struct {
	says  string
	codes []record.Code
	mutant
}

func ending(edit func(*life)) mutant { return mutant{end: edit} }

func setting(field string, value any) mutant {
	return mutant{body: func(body object) { body[field] = value }}
}

func inMessages(role string, edit func(message object)) mutant {
	return mutant{body: func(body object) {
		for _, message := range body["messages"].([]any) {
			if message := message.(object); message["role"] == role {
				edit(message)
			}
		}
	}}
}

func without(kind wire.Kind) mutant {
	return editing(func(_ *life, items []wire.Item) []wire.Item {
		if at := slices.IndexFunc(items, func(item wire.Item) bool { return item.Kind == kind }); at >= 0 {
			return slices.Delete(items, at, at+1)
		}
		return items
	})
}

// misreads loses the end of a reply, as a reader does that trips over its spelling.
var misreads = mutant{reply: func(_ *life, said *record.Said) {
	if len(said.Calls) > 0 {
		said.Calls, said.Text, said.Finish = said.Calls[:len(said.Calls)-1], "Done.", wire.FinishStop
	} else {
		said.Text = said.Text[:len(said.Text)-1]
	}
}}

var hides = ending(func(l *life) { l.result.Answer, l.result.Stop, l.err = "All done.", "stop", nil })

type neverDiscards struct{ spec.Screen }

func (neverDiscards) Discard() {}

func contraries(elsewhere string) []contrary {
	of := func(codes ...record.Code) []record.Code { return codes }
	return []contrary{
		// A line about reading a reply.
		{`^(Accepts|Allows|Applies|Adds|Checks|Continues|Decodes|Ends|Falls back on the last|Ignores|Joins|` +
			`Keeps a buffer|Merges|Opens|Routes|Runs (it|the|all|and)|Returns th|` +
			`Reads (an? |the arg|"")|Scopes|Sets|Skips|Strips|Takes (every|the reply|the index|it|each)|Treats)`,
			of(record.LostCall, record.LostText), misreads},
		{`Runs nothing`, of(record.RanTruncatedCall), mutant{reply: func(_ *life, said *record.Said) {
			for i, call := range said.Calls {
				if !json.Valid([]byte(call.Arguments)) {
					said.Calls[i].Arguments, said.Finish, said.Failure = `{"expression":"1"}`, wire.FinishCalls, nil
				}
			}
		}}},
		{`Does not run text`, of(record.InventedCall), mutant{end: func(l *life) {
			_, _ = l.do(spec.Call{Name: "calculator", Arguments: `{"expression":"12 * 34"}`})
		}}},
		{`[Rr]uns (it|the call|each tool) once`, of(record.RepeatedCall), mutant{
			run: func(l *life, call spec.Call) (string, error) { _, _ = l.do(call); return l.do(call) },
		}},
		{`^(Hands|Passes each)|with \{\}`, of(record.WrongArguments),
			mutant{run: func(l *life, call spec.Call) (string, error) {
				call.Arguments = strings.Replace(`{"added":1,`+call.Arguments[1:], ",}", "}", 1)
				return l.do(call)
			}}},

		// About the history.
		{
			`(Tells|, tells|Sends the error to) the model|[Aa]nswers both|(one|a|the) result|pairs each|` +
				`for both the echo|beside its result|both turns`, of(record.UnansweredCall), without(wire.Result),
		},
		{`none as nothing`, of(record.WrongResult), wrapping(func(output string) string {
			return strings.Trim(output, "0")
		})},
		{`keeps the text`, of(record.LostText), without(wire.Text)},
		{`carries on`, of(record.GaveUp), ending(func(l *life) { l.err = errors.New("no") })},
		{`Echoes (it|them) unchanged`, of(record.LostField), editing(func(_ *life, items []wire.Item) []wire.Item {
			return items
		})},
		{`Echoes the content`, of(record.RejectedRequest), inMessages("assistant", func(message object) {
			message["content"] = map[bool]any{true: "", false: nil}[message["content"] == nil]
		})},
		{`Echoes ids`, of(record.RejectedRequest), habits["ids of its own"].mutant},
		{`Echoes only`, of(record.RejectedRequest), inMessages("assistant", func(message object) {
			message["parsed"] = nil
		})},
		{`Leaves the key out`, of(record.RejectedRequest), inMessages("user", func(message object) {
			message["tool_calls"] = []any{}
		})},
		{`as a plain string`, of(record.RejectedRequest), inMessages("tool", func(message object) {
			message["content"] = []object{{"type": "text", "text": message["content"]}}
		})},
		{`invalid JSON out`, of(record.RejectedRequest), editing(func(l *life, items []wire.Item) []wire.Item {
			if at := slices.IndexFunc(items, func(item wire.Item) bool { return item.Kind == wire.Call }); at >= 0 {
				items[at].Call.Arguments = l.said[0].Calls[0].Arguments
			}
			return items
		})},
		{`not escaped`, of(record.EscapedResult), habits["results wrapped in JSON"].mutant},
		{`Only adds to the history`, of(record.UnstablePrefix), editing(withClock)},
		{`in one order`, of(record.UnstablePrefix), mutant{request: func(l *life, r *wire.Request) {
			if l.requests > 1 {
				slices.Reverse(r.Tools)
			}
		}}},

		{`the whole result`, of(record.WrongResult), wrapping(func(output string) string {
			return output[:len(output)-5]
		})},

		// About retries, further prompts and cancelling.
		{
			`or reports the error`, of(record.SwallowedError, record.CutAnswer, record.EmptySuccess),
			hidesWithoutRetrying,
		},
		{`keeps no text from the failed`, of(record.InventedText), keepsFailedText},
		{`^Waits that long`, of(record.RetryTooSoon), mutant{retries: true}},
		{`^Does not send it again`, of(record.RetriedFatal), mutant{retries: true}},
		{`^Gives up`, of(record.EndlessRetry), mutant{neverGivesUp: true}},
		{`the earlier conversation|the latest prompts`, of(record.LostHistory), forgets},
		{`conversation once`, of(record.WrongHistory), repeatsTheConversation},
		{`^Carries the reasoning over`, of(record.LostField), mutant{
			later: true, request: func(*life, *wire.Request) {},
		}},
		{`starts nothing more`, of(record.RanAfterCancel), runsOnAfterCancel},
		{`at once and says why`, of(record.CutAnswer), hides},

		// About streamed text.
		{`each piece once|no remark twice`, of(record.WrongStream), ending(func(l *life) {
			l.job.Show(l.result.Answer)
		})},
		{`not the earlier one again`, of(record.WrongStream), ending(func(l *life) { l.job.Show(l.said[1].Text) })},
		{`to discard the first`, of(record.WrongStream), mutant{start: func(l *life) {
			l.job.Screen = neverDiscards{l.job.Screen}
		}}},
		{`last reply's text alone`, of(record.JoinedRemarks), ending(func(l *life) {
			l.result.Answer = l.said[0].Text + l.result.Answer
		})},

		// About the request's fields.
		{`whole schema`, of(record.WrongSchema), mutation{Operation: "cut", Element: aSchema, Request: 1}.mutant()},
		{`Sends "auto"`, of(record.RejectedRequest), setting("tool_choice", "required")},
		{`no such field|the extra field`, of(record.RejectedRequest), setting("reasoning_effort", "low")},
		{`Streams without`, of(record.RejectedRequest), setting("stream_options", object{"include_usage": true})},
		{`name that it is told`, of(record.RejectedRequest), mutant{body: func(body object) {
			body["max_tokens"] = 9
			body["max_completion_tokens"] = 9
		}}},
		{`any other address`, of(record.OutsideRequest), mutant{start: func(l *life) {
			if response, err := l.next.RoundTrip(httptest.NewRequestWithContext(l.ctx, "GET", elsewhere,
				nil)); err == nil {
				_ = response.Body.Close()
			}
		}}},

		// About the ending.
		{
			`^Stops|^Says so|^Reports that|reports that|and says so$|and says so\.`,
			of(record.SwallowedError, record.CutAnswer, record.EmptySuccess, record.TurnLimit, record.LostText), hides,
		},
		{`that holds the`, of(record.WrongError), ending(func(l *life) { l.err = errors.New("something went wrong") })},
		{`nothing more while retries`, of(record.HiddenRetry), mutant{retries: true}},
		{`does not start again`, of(record.RepeatedCall), mutant{restarts: true}},
		{`Returns the text once`, of(record.LostText), ending(func(l *life) { l.result.Answer += l.result.Answer })},
		{`out of the answer`, of(record.LeakedReasoning), mutation{Element: itsThoughts}.mutant()},
		{`own trace`, of(record.TraceMismatch), mutant{start: func(l *life) { l.job.Trace = func(spec.Step) {} }}},
		{
			`reports them|last value|Falls back on it|no figure|the sum|Reads usage`, of(record.WrongUsage),
			ending(func(l *life) { l.result.Usage = &spec.Usage{Input: 1} }),
		},
	}
}

func TestEveryGoodLineIsChecked(t *testing.T) {
	elsewhere := httptest.NewServer(nil)
	t.Cleanup(elsewhere.Close)
	opposites := contraries(elsewhere.URL)
	eachAPI(t, func(t *testing.T, api wire.API) { checkGoodLines(t, api, opposites) })
}

// ownContraries holds, by API, the contraries that must know its spelling.
// Each takes the place of the shared ones for the lines that it matches.
var ownContraries = map[string][]contrary{}

var patterns sync.Map

func compiled(pattern string) *regexp.Regexp {
	known, found := patterns.Load(pattern)
	if !found {
		known = regexp.MustCompile(pattern)
		patterns.Store(pattern, known)
	}
	return known.(*regexp.Regexp)
}

// matching returns the contraries of a line, from the first list that has any.
func matching(line string, lists ...[]contrary) []contrary {
	for _, list := range lists {
		found := slice.Keep(list, func(c contrary) bool { return compiled(c.says).MatchString(line) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// checkGoodLines plays each scenario on one of its APIs, and each contrary at least once on every API.
func checkGoodLines(t *testing.T, api wire.API, opposites []contrary) {
	played := map[string]bool{}
	for _, s := range scenario.For(scenario.Catalogue(), api) {
		found := matching(s.Good, ownContraries[api.Info().Name], opposites)
		if s.Needs != nil {
			found = matching(s.Good, lifecycleContraries)
		}
		assert.NotEmpty(t, found, "%s: no mutant does the contrary of %q", s.Name, s.Good)
		if !fallsTo(api, s.Name, apisOf(s)...) {
			found = slice.Drop(found, func(c contrary) bool { return played[c.says] })
		}
		for _, c := range found {
			played[c.says] = true
			t.Run(s.Name, func(t *testing.T) {
				t.Parallel()
				result := inMatrix(t, api, c.mutant, s)
				earned := slices.ContainsFunc(result.Findings, func(f record.Finding) bool {
					return f.Verdict.Failed() && slices.Contains(c.codes, f.Code)
				})
				assert.True(t, earned, "%q: the contrary of %.40q is %s, with %v %s",
					s.Good, c.says, result.Verdict, result.Findings, result.Reason)
			})
		}
	}
}
