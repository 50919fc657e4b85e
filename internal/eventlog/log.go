// Package eventlog holds all that was seen of one conversation, in its order and on one clock.
// Observers append to a [Log] and judge nothing. The judge reads a Log and nothing else.
package eventlog

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// A Log is one conversation.
type Log struct {
	Terms Terms `json:"terms"`
	// Unseen says which kinds of fact are missing, and why.
	Unseen []Unknown `json:"unseen,omitempty"`
	Events []Event   `json:"events"`
}

// Terms are what the agent was given, and what is known of it beforehand.
type Terms struct {
	// System is the system prompt. If it is empty, the agent's own must stay as it first stood.
	System string `json:"system,omitempty"`
	// Tools are those that relay gave. With OwnTools it gave none, and the requests show which the agent has.
	Tools    []spec.Tool `json:"tools,omitempty"`
	OwnTools bool        `json:"own_tools,omitempty"`
	// FinalTool names the tool whose call is the answer.
	FinalTool string `json:"final_tool,omitempty"`
	// Limit is the most model calls allowed, or 0 if the agent has its own limit.
	Limit int `json:"limit,omitempty"`
	// NoRetries is true if the agent was told to send no request again, and to wait as long as a reply takes.
	NoRetries bool `json:"no_retries,omitempty"`
	// AboutRetries is true if the scenario is about when, and how often, the agent asks again.
	AboutRetries bool `json:"about_retries,omitempty"`
	// Focus lists the codes that the scenario is about.
	Focus []record.Code `json:"focus,omitempty"`
	// ErrorText is a regular expression for what the agent writes when it reports a failure.
	ErrorText string `json:"error_text,omitempty"`
	// Refusals are texts that mark a result as an error.
	Refusals []string `json:"refusals,omitempty"`
	// Receives holds the arguments that a tool should get, by the [wire.Key] of the model's call, where they differ.
	Receives map[string]string `json:"receives,omitempty"`
	// Usual holds what the agent makes of a call that is plainly spelled, by its key, if that is always the same.
	Usual map[string]Usual `json:"usual,omitempty"`
	// Gated names the tools that need an approval.
	Gated []string `json:"gated,omitempty"`
	// Agents are those that the first may call on.
	Agents []Agent `json:"agents,omitempty"`
	// AtLeastOnce, if set, is where the framework's docs warn that a tool may run again after a pause.
	AtLeastOnce string `json:"at_least_once,omitempty"`
	// RunningUsage is true if the usage that is reported after a pause includes that before it.
	RunningUsage bool `json:"running_usage,omitempty"`
}

// An Agent is a second agent. Its requests have its name as their thread.
type Agent struct {
	spec.SubAgent
	// Tool names the first agent's tool that calls on it. Several may share one, whose arguments then name the agent.
	Tool string `json:"tool"`
}

// Usual is what an agent tells the model of a call when nothing goes wrong, and what the tool gave, if that was seen.
type Usual struct {
	Result string `json:"result"`
	Output string `json:"output,omitempty"`
}

// An Event is one thing that happened. It has one of the fields after Of.
// A request and a tool's run stand where they began, and carry the time of their end.
type Event struct {
	// Of is the number of the prompt that it belongs to, from 1, or 0 where prompts are not seen.
	Of     int     `json:"of,omitempty"`
	Prompt *Prompt `json:"prompt,omitempty"`
	// Request is a request with its reply. Those that are not on the side are numbered from 1.
	Request *wire.Exchange `json:"request,omitempty"`
	// Label, unless 0, is what findings call the request, in a log that holds only a part of the traffic.
	Label    int      `json:"label,omitempty"`
	Tool     *ToolRun `json:"tool,omitempty"`
	CancelMS float64  `json:"cancel_ms,omitempty"`
	// Pause is a return after which the prompt goes on. A Decision follows for each call that waits.
	Pause    *Return        `json:"pause,omitempty"`
	Decision *spec.Decision `json:"decision,omitempty"`
	// Restart is true where the agent was ended, to go on from what it had saved.
	Restart bool    `json:"restart,omitempty"`
	Return  *Return `json:"return,omitempty"`
}

// A Prompt is what the user asked.
type Prompt struct {
	// Text is empty if the agent chose its own question.
	Text    string  `json:"text,omitempty"`
	StartMS float64 `json:"start_ms"`
	// Beside is true if another user asked it, at the same time as the prompt before it.
	Beside bool `json:"beside,omitempty"`
	// Decides is true if the user will answer a pause.
	Decides bool `json:"decides,omitempty"`
	// Endless is true if the model never stops asking for tools.
	Endless bool `json:"endless,omitempty"`
	// Prose, unless 0, is the reply that is due in which the model answers in prose, where a typed result is needed.
	Prose int `json:"prose,omitempty"`
}

// A ToolRun is a tool that really ran.
type ToolRun struct {
	record.ToolCall
	// Parts, if set, takes the place of its result: the model must learn each, in any wrapping.
	Parts *Parts `json:"parts,omitempty"`
	// Traced is true if a trace shows it, after the reply that asked for it. It counts though [Runs] are not all seen.
	Traced bool `json:"traced,omitempty"`
}

// Parts is a tool's result that is more than one text.
type Parts struct {
	Values []string `json:"values"`
	Images []Image  `json:"images,omitempty"`
	Failed bool     `json:"failed,omitempty"`
}

// An Image is part of a result. The model need not get one that is only ForUser.
type Image struct {
	Base64  string `json:"base64"`
	ForUser bool   `json:"for_user,omitempty"`
}

// A Return is what the caller got for a prompt.
type Return struct {
	EndMS  float64 `json:"end_ms"`
	Answer string  `json:"answer,omitempty"`
	// Shown is the text that was streamed to the caller, split wherever it was told to discard. Nil is unseen.
	Shown []string `json:"shown,omitempty"`
	// Sought, if set, is as much of the model's typed answer as the agent is known to pass on.
	Sought string `json:"sought,omitempty"`
	// Stop is why it ended in the agent's own word, and Reason in relay's.
	Stop   string `json:"stop,omitempty"`
	Reason Reason `json:"reason,omitempty"`
	// Error is the agent's report of a failure. Bug is true if the language raised it, and not code that meant to.
	Error      string        `json:"error,omitempty"`
	ErrorClass string        `json:"error_class,omitempty"`
	Bug        bool          `json:"bug,omitempty"`
	Ending     record.Ending `json:"ending,omitempty"`
	// Unraised is true if the error was only recorded, in a result or an event.
	Unraised bool `json:"unraised,omitempty"`
	// Waiting lists the calls for which it has paused, as the caller was shown them.
	// Of a command, they are the gated calls that it left open.
	Waiting []spec.Call `json:"waiting,omitempty"`
	// Runaway is true if relay ended it for the number of its requests.
	Runaway bool `json:"runaway,omitempty"`
	// Output is set for a command, and Remark is then its first line that is neither usual nor the model's.
	Output *record.Output `json:"output,omitempty"`
	Remark string         `json:"remark,omitempty"`

	Usage   *spec.Usage `json:"usage,omitempty"`
	Trace   []spec.Step `json:"trace,omitempty"`
	Outside []string    `json:"outside,omitempty"`
}

// A Reason is a stop reason that names a problem. Any other is the zero Reason.
type Reason string

// The reasons.
const (
	Failed     Reason = "failed"     // something went wrong
	Cancelled  Reason = "cancelled"  // it was cancelled, or its time was up
	Shortened  Reason = "shortened"  // a limit of tokens or a filter ended the reply
	Unfinished Reason = "unfinished" // the reply is not whole, for whatever cause
	Paused     Reason = "paused"     // it waits to be resumed
	AtLimit    Reason = "at-limit"   // it has used up its model calls
)

// A Fact is a kind of thing that an observer may be unable to see.
type Fact string

// The facts.
const (
	Prompts Fact = "prompts" // what the client was asked, and so which of its requests belong together
	Runs    Fact = "runs"    // which tools ran
	End     Fact = "end"     // how a prompt ended
	Report  Fact = "report"  // whether the agent reported a failure
	Answer  Fact = "answer"  // the answer
	Layout  Fact = "layout"  // the answer's exact extent and spacing
	Claims  Fact = "claims"  // the agent's own trace and count of tokens
	Subject Fact = "subject" // what the scenario is about; without it, nothing passes
	Reading Fact = "reading" // what the agent should have made of a reply; without it, only a crash or a hang fails
	Cause   Fact = "cause"   // whether a failure is the agent's doing; without it, nothing fails
)

// An Unknown is something that relay cannot tell.
type Unknown struct {
	Fact Fact   `json:"fact,omitempty"`
	Why  string `json:"why,omitempty"`
	// Remedy names what would let it, if anything would.
	Remedy string `json:"remedy,omitempty"`
}

// Hide notes that a kind of fact could not be seen.
func (l *Log) Hide(fact Fact, why, remedy string) {
	l.Unseen = append(l.Unseen, Unknown{fact, why, remedy})
}

// Lacks returns the first note that a kind of fact could not be seen, or nil.
func (l *Log) Lacks(fact Fact) *Unknown {
	if at := slices.IndexFunc(l.Unseen, func(u Unknown) bool { return u.Fact == fact }); at >= 0 {
		return &l.Unseen[at]
	}
	return nil
}

// Exchanges returns the numbered requests.
func (l *Log) Exchanges() (all []wire.Exchange) {
	for _, e := range l.Events {
		if e.Request != nil && e.Request.Step != wire.Aside {
			all = append(all, *e.Request)
		}
	}
	return all
}
