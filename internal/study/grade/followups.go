package grade

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// With Options.FollowUps, each start of the agent is told its prompt and its session in these.
const (
	promptVariable, promptWord   = "RELAY_PROMPT", "{prompt}"
	sessionVariable, sessionWord = "RELAY_SESSION", "{session}"
)

const needsFollowUps = "it needs a second prompt: add --follow-ups if your command can answer " + promptVariable +
	" in the conversation that " + sessionVariable + " names, which it keeps between starts"

// probePrompt is the prompt of the starts that belong to no scenario.
const probePrompt = "Use the tools if you need them, then answer."

// A talk is one prompt's place in a conversation with the agent.
type talk struct {
	prompt, session string
	// decision is set in place of the prompt, after a pause.
	decision string
	// second is the other agent whose requests are part of the conversation, or nil.
	second *second
	// served is what relay offers over MCP, if it does.
	served toolset
	// untilFinalTool ends the start at the first request that offers the final tool.
	untilFinalTool bool
}

// newTalk opens a conversation. Its session is a UUID, since some programs take no other name.
func newTalk(prompt string) talk {
	return talk{served: sharedTools(), prompt: prompt, session: uuid.NewString()}
}

// checkPromptWord refuses a word that nothing would fill in.
// It keeps a prompt out of a longer argument, where a shell could take it for code.
func (o Options) checkPromptWord() error {
	if !o.FollowUps && strings.Contains(strings.Join(o.Command, " "), decisionWord) {
		return errors.New("the command holds " + decisionWord + ": add --follow-ups")
	}
	if o.FollowUps && slices.ContainsFunc(o.Command,
		func(word string) bool { return word != promptWord && strings.Contains(word, promptWord) }) {
		return errors.New(promptWord + ` must be an argument of its own; inside a shell command, write "$` +
			promptVariable + `"`)
	}
	return nil
}
