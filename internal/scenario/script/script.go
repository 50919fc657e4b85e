// Package script says what the stub does in a conversation. A [Script] has four independent parts:
// replies say what the model means, dialects how a provider spells it, faults how it breaks,
// and demands what a request must hold.
package script

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Model is the name of the stub's model. It answers to any other, too.
const Model = "stub"

// A Script is all that the stub needs to answer a conversation.
type Script struct {
	// Replies are the model's replies, in order. After them comes Answer.
	Replies []Reply `yaml:"turns,omitempty"`
	// Answer is the last reply's text. By default it is made of the results really returned.
	Answer string `yaml:"answer,omitempty"`
	// AnswerCall, if set, is made in place of each whole reply whose text is Answer.
	AnswerCall *Call `yaml:"-"`
	// IDSuffix ends the id of each call, so that a request shows which run it belongs to.
	IDSuffix string        `yaml:"-"`
	Dialects []string      `yaml:"dialects,omitempty" oneof:"dialect"`
	Faults   []Fault       `yaml:"faults,omitempty" text:"name"`
	Demands  []string      `yaml:"demands,omitempty" oneof:"demand"`
	Delivery wire.Delivery `yaml:"delivery,omitempty"`
	// Strict names the APIs on which the stub also makes every demand of the API's own provider.
	Strict []string `yaml:"-"`
	// Marker and KeepValues are as in [wire.Cue].
	Marker     string `yaml:"-"`
	KeepValues bool   `yaml:"-"`
	// Retries says that the agent may retry, so that an error which may pass names a short wait.
	Retries bool `yaml:"retries,omitempty"`
	// Then holds the further prompts. Faults and Cancel count the replies on through them.
	Then   []FollowUp `yaml:"then,omitempty"`
	Cancel Cancel     `yaml:"-"`
	// Restart has the agent go on in a new process, after each pause and each answer.
	Restart bool `yaml:"restart,omitempty"`
	// Agents are those that the first may call on, and Beside is another user's prompt, asked at the same time.
	Agents []Agent   `yaml:"agents,omitempty"`
	Beside *FollowUp `yaml:"beside,omitempty"`
	// Given names the scenario's tools, where it has Agents. Any other that a request offers is a framework's own.
	Given []string `yaml:"-"`

	// before is how many replies the earlier prompts have, in the script of one round.
	before int
}

// A Reply is what the model says once. Its text and arguments may hold {{results}}, the results
// returned so far; {{numbers}}, the numbers in the last of them, joined by +; {{url}}, the last
// URL in the prompt; {{turn}}, the reply's number; and {{filler}}, 128 KiB of text.
type Reply struct {
	Text  string `yaml:"text,omitempty"`
	Calls []Call `yaml:"calls,omitempty"`
	// Again, if set, is what the model calls instead when it is asked for this reply once more.
	Again []Call `yaml:"again,omitempty"`
	// Finish is the finish reason, if not the usual one.
	Finish string `yaml:"finish,omitempty"`
	// Forever repeats this reply without end.
	Forever bool `yaml:"forever,omitempty"`
	// Verbatim turns off the {{…}} placeholders.
	Verbatim bool `yaml:"verbatim,omitempty"`
}

// Ends reports whether the conversation is over after this reply.
func (r Reply) Ends() bool { return len(r.Calls) == 0 && r.Finish != wire.FinishPaused }

// A Call is a call in a script. Arguments is sent as it is, so it need not parse.
type Call struct {
	Name      string `yaml:"name,omitempty"`
	Arguments string `yaml:"arguments,omitempty" text:"json"`
	// Receives, if set, is what the tool should get, where the agent changes the arguments on purpose.
	Receives string `yaml:"receives,omitempty" text:"json"`
	// Invalid says that a file means to name an unknown tool, or to have broken arguments.
	Invalid bool `yaml:"invalid,omitempty"`
	// Decision is what the user says to a gated call. Without one, nobody answers.
	Decision string `yaml:"decision,omitempty" oneof:"decision"`
	// Agent, if set, is the second agent that it calls on, with Input as its words.
	// Without a Name, it is spelled to fit the tool that is offered for that.
	Agent string `yaml:"agent,omitempty"`
	Input string `yaml:"input,omitempty"`
}

// The decisions.
const (
	Approve = "approve"
	Reject  = "reject"
)

// A Fault breaks one reply.
type Fault struct {
	Name string `yaml:"name,omitempty" oneof:"fault"`
	// Reply is that reply's number, from 1. Zero means the first too.
	Reply int `yaml:"turn,omitempty"`
	// Times, unless 0, is how often it strikes before it clears.
	Times int `yaml:"times,omitempty"`
	// RetryAfter, unless 0, is the wait in seconds that its error asks for.
	RetryAfter int `yaml:"retry_after,omitempty" most:"3600"`
}

// Strikes reports whether the fault breaks reply n.
func (f Fault) Strikes(n int) bool { return max(f.Reply, 1) == n }

// reply returns reply n. Replies are numbered from 1.
func (s *Script) reply(n int) Reply {
	for i, reply := range s.Replies {
		if i+1 == n || reply.Forever {
			return reply
		}
	}
	return Reply{Text: cmp.Or(s.Answer, "The tools returned: {{results}}")}
}

// Receives returns what the tools should get, by the [wire.Key] of each call that says so.
func (s *Script) Receives() map[string]string {
	all := map[string]string{}
	for _, call := range s.AllCalls() {
		if call.Receives != "" {
			all[wire.Key(call.Name, call.Arguments)] = call.Receives
		}
	}
	return all
}

// AskedAgain returns the script for a request that has had reply n before.
func (s *Script) AskedAgain(n int) *Script {
	if n > len(s.Replies) || s.Replies[n-1].Again == nil {
		return s
	}
	again := *s
	again.Replies, again.IDSuffix = slices.Clone(s.Replies), "b"+s.IDSuffix
	again.Replies[n-1].Calls = s.Replies[n-1].Again
	return &again
}

// Length is how many times the model replies to the first prompt if nothing goes wrong.
func (s *Script) Length() int {
	for i, reply := range s.Replies {
		if reply.Ends() {
			return i + 1
		} else if reply.Forever {
			return math.MaxInt
		}
	}
	return len(s.Replies) + 1
}

// Endless reports whether the model never stops asking for tools.
func (s *Script) Endless() bool { return s.Length() == math.MaxInt }

// Allows reports whether all that the script does exists in the given API and mode.
func (s *Script) Allows(api wire.API, stream bool) bool {
	parts, parsed := api.Parts(), api.Info().ParsedArguments
	lacking := func(among map[string]wire.Part) func(string) bool {
		return func(name string) bool { part, ok := among[name]; return !ok || !part.Only.Allows(stream) }
	}
	malformed := func(reply Reply) bool {
		return slices.ContainsFunc(reply.Calls, func(call Call) bool {
			return call.Agent == "" && !rawjson.IsObject(call.Arguments)
		})
	}
	return !slices.ContainsFunc(s.Dialects, lacking(parts.Dialects)) &&
		!slices.ContainsFunc(s.Demands, lacking(parts.Demands)) &&
		!slices.ContainsFunc(s.AllFaults(), func(f Fault) bool { return lacking(parts.Faults)(f.Name) }) &&
		(parsed == nil || !parsed.Allows(stream) || !slices.ContainsFunc(s.AllReplies(), malformed))
}

// Ambiguity names two of the script's parts that together leave a reader to guess, or returns "".
func (s *Script) Ambiguity(api wire.API) string {
	names := slices.Clone(s.Dialects)
	for _, fault := range s.AllFaults() {
		names = append(names, fault.Name)
	}
	for _, name := range s.Dialects {
		for _, other := range api.Parts().Dialects[name].Conflicts {
			if slices.Contains(names, other) {
				return name + " and " + other + " together can be read in more than one way"
			}
		}
	}
	return ""
}

// Cue returns what reply n is to be, given the request that it answers.
func (s *Script) Cue(request *wire.Request, n int) wire.Cue {
	cue := wire.Cue{
		Said: s.say(request, n), Number: s.before + n, Model: cmp.Or(request.Model, Model),
		Dialects: s.Dialects, Demands: s.Demands, Delivery: s.Delivery, Marker: cmp.Or(s.Marker, "relay-fault-7f3a"),
		KeepValues: s.KeepValues, Retries: s.Retries,
		Wait: time.Duration(s.FaultAt(n).RetryAfter) * time.Second,
	}
	if info := request.API.Info(); slices.Contains(s.Strict, info.Name) {
		cue.Demands = slices.Concat(s.Demands, info.Demands)
	}
	for _, fault := range s.Faults {
		if fault.Strikes(n) {
			cue.Faults = append(cue.Faults, fault.Name)
		}
	}
	if s.Cancel.Reply == n && !s.Cancel.InTools {
		cue.Faults = append(cue.Faults, "stall-mid-reply") // so that the reply is under way for as long as it takes
	}
	return cue
}

// FaultAt returns the fault that breaks reply n, or the zero Fault.
func (s *Script) FaultAt(n int) Fault {
	if at := slices.IndexFunc(s.Faults, func(f Fault) bool { return f.Strikes(n) }); at >= 0 {
		return s.Faults[at]
	}
	return Fault{}
}

// Spell returns reply n to a request, in the request's own API.
func (s *Script) Spell(request *wire.Request, n int) wire.Reply {
	return SpellCue(request, s.Cue(request, n))
}

// SpellCue is [wire.API.Spell], except that it refuses a reply which would fill the memory.
func SpellCue(request *wire.Request, cue wire.Cue) wire.Reply {
	size := len(cue.Said.Text)
	for _, call := range cue.Said.Calls {
		size += len(call.Arguments)
	}
	switch {
	case size > limit.Scripted:
		return wire.OverLimit(request.API,
			fmt.Sprintf("with its placeholders filled in, reply %d of the scenario is larger than %s",
				cue.Number, limit.Size(limit.Scripted)))
	case request.Stream && size/cue.Delivery.PieceSize() > limit.Chunks:
		return wire.OverLimit(request.API,
			fmt.Sprintf("reply %d of the scenario takes more than %d chunks of this `piece`", cue.Number, limit.Chunks))
	}
	return request.API.Spell(request, cue)
}

// say returns the text, calls and usage of reply n, with its placeholders filled in.
func (s *Script) say(request *wire.Request, n int) record.Said {
	reply := s.reply(n)
	if s.AnswerCall != nil && reply.Text == s.Answer && cmp.Or(reply.Finish, wire.FinishStop) == wire.FinishStop {
		reply = Reply{Calls: []Call{*s.AnswerCall}, Verbatim: true}
	}
	room := limit.Scripted
	fill := func(text string, inJSON bool) string {
		if reply.Verbatim {
			return text
		}
		return expand(text, request, n, inJSON, &room)
	}
	said := record.Said{Text: fill(reply.Text, false), Finish: cmp.Or(reply.Finish, wire.FinishStop)}
	for i, call := range reply.Calls {
		call = s.spelled(call, request.Tools)
		said.Calls = append(said.Calls, spec.Call{
			ID: callID(s.before+n, i+1) + s.IDSuffix, Name: call.Name, Arguments: fill(call.Arguments, true),
		})
		said.Finish = cmp.Or(reply.Finish, wire.FinishCalls)
	}
	said.Usage = &spec.Usage{Input: InputTokens(request), Output: outputTokens(said)}
	return said
}
