// Package record defines what relay keeps of a run: what the model said, what
// really ran, what the path claims, and the verdict on the three.
package record

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/spec"
)

// Format is the version of every JSON object that relay prints.
const Format = 1

// A Run is one task on one path.
type Run struct {
	Task   string `json:"task"`
	Path   string `json:"path"`
	API    string `json:"api"`
	Stream bool   `json:"stream"`
	Prompt string `json:"prompt"`

	// What the path claims.
	Answer        string         `json:"answer"`
	Stop          string         `json:"stop"`
	Error         string         `json:"error"`
	ErrorClass    string         `json:"error_class,omitempty"`
	Trace         []spec.Step    `json:"trace"`
	ReportedUsage *spec.Usage    `json:"reported_usage"`
	Native        map[string]any `json:"native,omitempty"`
	// Shown is the text that a streaming caller was given, joined. It is nil if the path does not say.
	Shown *string `json:"shown,omitempty"`
	// Rounds lists the prompts of a run that has several. Prompt is then the first, the answer
	// and the ending are those of the last, and the lists and sums cover them all.
	Rounds []Round `json:"rounds,omitempty"`

	// What relay saw.
	// Output is set for an agent that ran as a command.
	Output     *Output     `json:"-"`
	Ending     Ending      `json:"ending,omitempty"`
	ModelCalls int         `json:"model_calls"`
	ToolCalls  []ToolCall  `json:"tool_calls"`
	Usage      *spec.Usage `json:"usage"`
	// Estimated says that Usage is the stub's estimate, not a tokenizer's count.
	Estimated bool       `json:"usage_estimated,omitempty"`
	Wire      []Exchange `json:"wire"`
	Outside   []string   `json:"outside,omitempty"`
	MS        Times      `json:"ms"`
	LOC       Lines      `json:"loc"`
	// Pauses lists where the run stopped for a decision, or was restarted.
	Pauses []Pause `json:"pauses,omitempty"`
	// CancelledMS is when the scenario cancelled a prompt, or 0.
	CancelledMS float64 `json:"cancelled_ms,omitempty"`

	Verdict  Verdict   `json:"verdict"`
	Findings []Finding `json:"findings"`
	// Flagged is as in [Cell].
	Flagged bool `json:"flagged,omitempty"`
	// Reason says why the verdict is Skip.
	Reason string `json:"reason,omitempty"`
	// Correct says whether the answer is right, which is the model's doing. It is nil if unknown.
	Correct *bool `json:"correct,omitempty"`
	// Unequal lists how the first request differs from the settings, and in all else from the first path's.
	Unequal []string `json:"unequal,omitempty"`
	// Unsent names the settings and extra fields that it does not hold as they were given.
	Unsent []string `json:"unsent,omitempty"`
	// RefusedCalls counts the calls that reached a tool with arguments that were no JSON object, and so did not run.
	RefusedCalls int `json:"refused_calls,omitempty"`
	// Hint names the likely cause of a failure outside the loop, and the fix.
	Hint string `json:"hint,omitempty"`
	// Again is the command that repeats the run.
	Again string `json:"again,omitempty"`
}

// Answered reports whether the run ended with an answer.
func (r Run) Answered() bool {
	return r.Error == "" && r.Ending == "" && strings.TrimSpace(r.Answer) != ""
}

// A Round is one prompt of a conversation, and how it ended.
type Round struct {
	Prompt     string `json:"prompt"`
	Answer     string `json:"answer"`
	Stop       string `json:"stop"`
	Error      string `json:"error"`
	ErrorClass string `json:"error_class,omitempty"`
	Ending     Ending `json:"ending,omitempty"`
	// ModelCalls is how many of the run's exchanges are this prompt's.
	ModelCalls int `json:"model_calls"`
	// Beside is true if another user asked it, at the same time as the one before it.
	Beside bool `json:"beside,omitempty"`
}

// A Pause is a point at which the agent returned, and relay had it go on or left it waiting.
type Pause struct {
	// Turn is the number of the reply after which it came, and Runs how many tools had run by then.
	Turn int     `json:"turn"`
	Runs int     `json:"runs"`
	MS   float64 `json:"ms"`
	// Waiting is empty for a restart between two prompts.
	Waiting []Waiting `json:"waiting,omitempty"`
	// Restarted is true if a new process went on from it.
	Restarted bool `json:"restarted,omitempty"`
}

// A Waiting is a call as a person was shown it, and their decision: "approve", "reject", or "" if none came.
type Waiting struct {
	spec.Call
	Decision string `json:"decision,omitempty"`
}

// AllRounds returns the run's rounds. A run of one prompt is its own.
func (r Run) AllRounds() []Round {
	if r.Rounds != nil {
		return r.Rounds
	}
	return []Round{{r.Prompt, r.Answer, r.Stop, r.Error, r.ErrorClass, r.Ending, len(r.Wire), false}}
}

// An Ending says how a run ended, if not by the path's own return.
type Ending string

// The endings.
const (
	Crashed   Ending = "crashed"   // it panicked or its process died
	Hung      Ending = "hung"      // it did not return when its time was up
	TimedOut  Ending = "timed-out" // it returned because its time was up
	Cancelled Ending = "cancelled" // the user stopped it
	Refused   Ending = "refused"   // relay stopped it, because a reply was past a limit
	// Interrupted is a prompt that its scenario cancelled. Unlike a Cancelled run, it is judged.
	Interrupted Ending = "interrupted"
)

// A ToolCall is a tool that really ran.
type ToolCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	Result    string          `json:"result"`
	Error     string          `json:"error,omitempty"`
	// Turn is the number of the reply after which it ran, from 1.
	Turn int `json:"turn"`
	// Call is the number of the call in that reply which it stands for, from 1, or 0 if none asked for it.
	Call int `json:"call,omitempty"`
	Span
}

// Output is what the model should be told.
func (c ToolCall) Output() string {
	if c.Error != "" {
		return c.Error
	}
	return c.Result
}

// A Span is a stretch of relay's clock, in milliseconds since the run began.
type Span struct {
	StartMS float64 `json:"start_ms"`
	EndMS   float64 `json:"end_ms"`
}

// Times splits a run, by the clock of the path's own process.
type Times struct {
	Total float64 `json:"total"`
	Model float64 `json:"model"`
	Tools float64 `json:"tools"`
	Loop  float64 `json:"loop"`
}

// Lines is the size of a path's source, in lines of code. Equal is how many of the agent's
// only hold settings equal, and Tokens counts the source tokens of agent and bridge.
type Lines struct {
	Agent  int `json:"agent"`
	Bridge int `json:"bridge"`
	Total  int `json:"total"`
	Equal  int `json:"held_equal"`
	Tokens int `json:"tokens"`
	// These count the code that is needed only for a second prompt, for retries, for approvals,
	// for going on in a new process, and for further agents. They are no part of the figures above.
	Memory   int `json:"memory,omitempty"`
	Retries  int `json:"retries,omitempty"`
	Approval int `json:"approval,omitempty"`
	Restart  int `json:"restart,omitempty"`
	Team     int `json:"team,omitempty"`
	// Uncounted says why the source could not be counted. The numbers are then 0, and mean nothing.
	Uncounted string `json:"uncounted,omitempty"`
}

// Apart is the sum of the lines that are counted apart.
func (l Lines) Apart() int { return l.Memory + l.Retries + l.Approval + l.Restart + l.Team }

// String gives "agent (+bridge = total)", or "?".
func (l Lines) String() string {
	return l.Figure(fmt.Sprintf("%d (+%d = %d)", l.Agent, l.Bridge, l.Total))
}

// Figure writes a figure that was taken from l, or "?" if the source could not be counted.
func (l Lines) Figure(figure any) string {
	if l.Uncounted != "" {
		return "?"
	}
	return fmt.Sprint(figure)
}

// ModeName names how replies are sent.
func ModeName(stream bool) string {
	if stream {
		return "streamed"
	}
	return "JSON"
}

// Manner names how a run talks to its model: the mode, after the API unless that is chat.
func Manner(api string, stream bool) string {
	if api == "" || api == spec.Chat {
		return ModeName(stream)
	}
	return api + ", " + ModeName(stream)
}

// An Event is a step that has just happened. One of Exchange and Tool is set.
type Event struct {
	Task     string    `json:"task"`
	Path     string    `json:"path"`
	API      string    `json:"api"`
	Turn     int       `json:"turn"`
	Exchange *Exchange `json:"exchange,omitempty"`
	Tool     *ToolCall `json:"tool,omitempty"`
}

// A Comparison is runs to be read side by side, with how they were made.
type Comparison struct {
	Format   int           `json:"format"`
	Provider string        `json:"provider"`
	Model    string        `json:"model"`
	Isolated bool          `json:"isolated"`
	Settings spec.Settings `json:"settings"`
	Paths    []PathInfo    `json:"paths"`
	Runs     []Run         `json:"runs"`
}

// PathInfo is what reports say about a path.
type PathInfo struct {
	Name        string `json:"name"`
	Version     string `json:"version"`
	Available   bool   `json:"available"`
	Standalone  bool   `json:"standalone"`
	Framework   string `json:"framework,omitempty"`
	Constructor string `json:"constructor,omitempty"`
	Adapter     string `json:"adapter,omitempty"`
	Runtime     string `json:"runtime,omitempty"`
	Language    string `json:"language,omitempty"`
	// APIs lists those that it speaks, and DefaultAPI is the one of its framework's plainest set-up.
	APIs       []string `json:"apis"`
	DefaultAPI string   `json:"default_api"`
	// Adapters names its model client for each API but chat, whose client is Adapter.
	Adapters map[string]string `json:"adapters,omitempty"`
	// AlwaysStreams is true for a path that cannot ask for plain JSON.
	AlwaysStreams bool   `json:"always_streams,omitempty"`
	Note          string `json:"note,omitempty"`
	// Memory names what carries its conversation to a second prompt. If it has none, NoMemory may say why.
	Memory   string `json:"memory,omitempty"`
	NoMemory string `json:"no_memory,omitempty"`
	// Streaming names its interface for streamed text. Without one, that text is not seen.
	Streaming string `json:"streaming,omitempty"`
	// Features names its interface for each that it has, and Lacks says why it has no other.
	Features map[spec.Feature]string `json:"features,omitempty"`
	Lacks    map[spec.Feature]string `json:"lacks,omitempty"`
	// Fix says why the path is not available, and the command that helps.
	Fix string `json:"fix,omitempty"`
}

// Tested names the code under test, with its version: the framework, or relay for a linked path without one.
func (p PathInfo) Tested() string {
	if p.Framework == "" && p.Standalone {
		return "no framework"
	}
	return strings.TrimSpace(cmp.Or(p.Framework, "relay") + " " + p.Version)
}

// Speaks reports whether the path has the named API.
func (p PathInfo) Speaks(api string) bool { return slices.Contains(p.APIs, api) }

// AdapterOn names the path's model client for an API.
func (p PathInfo) AdapterOn(api string) string { return cmp.Or(p.Adapters[api], p.Adapter) }

// An Output is what a command printed, and its exit status: -1 if a signal or relay ended it.
type Output struct {
	Stdout string `json:"stdout"`
	Stderr string `json:"stderr"`
	Exit   int    `json:"exit"`
}
