package grade

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
)

// newAnswer returns the answer of one run. With a final tool, its text goes into the first of that tool's texts.
func (g *grader) newAnswer(text string) answer {
	reply := newAnswer(g.Answer, text)
	if g.FinalTool == "" {
		return reply
	}
	reply.call = &script.Call{Name: g.FinalTool, Arguments: reply.text}
	if g.Answer == "" {
		fields := maps.Clone(g.finalArguments)
		fields[g.finalField] = reply.text
		arguments, _ := json.Marshal(fields) // it was decoded from JSON
		reply.call.Arguments = string(arguments)
	}
	return reply
}

// learnFinalTool makes up the arguments of the final tool from its schema, which only a request shows.
func (g *grader) learnFinalTool(ctx context.Context) error {
	if g.FinalTool == "" {
		return nil
	}
	at := newTalk(probePrompt)
	at.untilFinalTool = true
	first, err := g.try(ctx, script.Script{Replies: []script.Reply{{Text: plainAnswer, Forever: true}}}, at)
	if err != nil {
		return err
	}
	names := wire.ToolNames(first.offered)
	index := slices.Index(names, g.FinalTool)
	if problem := g.diagnose(first); len(names) == 0 && problem != "" {
		return errors.New(problem + excerpt(first.exit))
	} else if index < 0 {
		return fmt.Errorf("--final-tool names a tool that the agent does not offer: %w",
			suggest.Unknown("tool", g.FinalTool, names))
	}
	schema := rawjson.FieldsOf(first.offered[index].Parameters)
	g.finalArguments = sampleObject(schema)
	for _, name := range slices.Sorted(maps.Keys(g.finalArguments)) {
		if value := g.finalArguments[name]; value == sampleText || value == sampleDigits {
			g.finalField = name
			return nil
		}
	}
	if g.Answer == "" {
		return fmt.Errorf("%s requires no plain text that could carry the answer: "+
			"give its arguments with --answer, as in --answer '%s', with {marker} in a text if it takes one",
			g.FinalTool, SampleCall(first.offered[index]).Arguments)
	}
	return nil
}

// finalName matches the names that frameworks give a final tool.
var finalName = regexp.MustCompile(
	`(?i)^(final_?(result|answer|output|response).*|submit_?answer|attempt_completion|structured_?output)$`)

// finalToolHint says that an agent seems to end with a call, if its tools or its asking again suggest so.
func (g *grader) finalToolHint(probe *attempt) string {
	names := wire.ToolNames(probe.offered)
	switch at := slices.IndexFunc(names, finalName.MatchString); {
	case g.FinalTool != "":
	case at >= 0:
		return fmt.Sprintf("The agent offers %s. If it ends with that call, add --final-tool %[1]s.", names[at])
	case len(probe.Exchanges) > 1 && len(names) > 0:
		return "The agent asked again after a plain answer. " +
			"If it must end with a call, name that tool with --final-tool."
	}
	return ""
}
