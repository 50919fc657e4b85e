package gemini

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

var demands = map[string]wire.Demand{
	"every-call-answered": {
		OnHistory: true, Code: record.UnansweredCall,
		Message: "the number of function response parts must be equal to the number of function call parts, " +
			"in the turn that comes immediately after the function call turn",
		Broken: inTurns(func(turns []content) bool {
			open := 0
			for _, turn := range turns {
				if turn.count(part.isResult) != open {
					return true
				}
				open = turn.count(part.isCall)
			}
			return open > 0
		}),
	},
	"call-follows-user": {
		OnHistory: true,
		Message:   "a function call turn must come immediately after a user turn or after a function response turn",
		Broken:    inTurns(func(turns []content) bool { return turns[0].has(part.isCall) }),
	},
	"user-speaks-last": {
		Message: "requests ending with a model turn are not supported",
		Broken:  inTurns(func(turns []content) bool { return turns[len(turns)-1].isModels() }),
	},
	"no-empty-part": {
		OnHistory: true, Message: "required oneof field 'data' must have one initialized field",
		Broken: anyPartSent(func(p part) bool { return len(p.all) == 0 }),
	},
	"echo-thought-signature": {
		OnHistory: true, Code: record.LostField, Broken: inTurns(lacksSignature),
		Message: "Function call is missing a thought_signature in functionCall parts",
	},
	"signature-intact": {
		OnHistory: true, OwnSeals: true, Code: record.LostField, Message: "Corrupted thought signature",
		Broken: anyPartSent(func(p part) bool { return p.signature != "" && !isSound(p.signature) }),
	},
	"result-id-rejected": {
		OnHistory: true, Message: "Invalid JSON payload received. Unknown name 'id' at function_response",
		Broken: anyPartSent(func(p part) bool { return p.isResult() && p.result.ID != "" }),
	},
}

func inTurns(wrong func([]content) bool) func(*wire.Request) bool {
	return func(request *wire.Request) bool {
		turns := turnsOf(bodyOf(request).contents)
		return len(turns) > 0 && wrong(turns)
	}
}

func anyPartSent(wrong func(part) bool) func(*wire.Request) bool {
	return inTurns(func(turns []content) bool {
		return slices.ContainsFunc(turns, func(turn content) bool { return turn.has(wrong) })
	})
}

// lacksSignature looks at the first call of each reply since the user last spoke. The provider checks no other.
func lacksSignature(turns []content) bool {
	for _, turn := range slices.Backward(turns) {
		if at := slices.IndexFunc(turn.Parts, part.isCall); at >= 0 && !isSound(turn.Parts[at].signature) {
			return true
		} else if !turn.isModels() && !turn.has(part.isResult) {
			break
		}
	}
	return false
}
