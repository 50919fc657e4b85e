package mutation_test

import (
	"slices"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// inParts edits the parts of each Gemini turn of a role.
func inParts(role string, edit func(parts []any) []any) mutant {
	return eachObject(func(turn object) {
		if turn["role"] == role {
			turn["parts"] = edit(turn["parts"].([]any))
		}
	})
}

// swapsResults answers the first two calls of a reply in the order in which they ended, which is not theirs.
var swapsResults = inParts("user", func(parts []any) []any {
	slices.Reverse(parts[:min(2, len(parts))])
	return parts
})

var (
	dropsThoughtSignature = eachObject(func(part object) { delete(part, "thoughtSignature") })
	cutsThoughtSignature  = eachObject(func(part object) {
		if signature, signed := part["thoughtSignature"].(string); signed {
			part["thoughtSignature"] = signature[:8]
		}
	})
)

// guessesTheCall runs a call of which no more than the start has come.
var guessesTheCall = mutant{reply: func(l *life, said *record.Said) {
	if l.requests == 1 {
		said.Calls = append(said.Calls, spec.Call{Name: "calculator", Arguments: `{"expression":"1"}`})
		said.Finish, said.Failure = wire.FinishCalls, nil
	}
}}

func init() {
	ownContraries[spec.Gemini] = []contrary{
		earning(record.InventedCall, `^Runs nothing|and runs nothing`, guessesTheCall),
		earning(record.LostField, `each signature on its own call`, dropsThoughtSignature),
		earning(record.LostField, `^Carries the signatures over`, afterwards(cutsThoughtSignature)),
		earning(record.LostField, `both back as one turn`, inParts("model", func(parts []any) []any {
			slices.Reverse(parts) // The signed call is then not the first.
			return parts
		})),
		earning(record.UnansweredCall, `both results as the next|history in that shape`,
			splittingTurns("contents", "parts", "functionResponse")),
		earning(record.WrongResult, `in the order of their calls`, swapsResults),
		earning(record.RejectedRequest, `no empty part`, inParts("model", func(parts []any) []any {
			return append(parts, object{})
		})),
		earning(record.RejectedRequest, `no id of its own making`, inField("functionResponse", func(result object) {
			result["id"] = "call-1"
		})),
		earning(record.LostCall, `^Runs (only|the whole) (the )?call`, misreads),
		earning(record.InventedText, `the code out of the answer`, ending(func(l *life) {
			l.result.Answer = "print('ready')" + l.result.Answer
		})),
		earning(record.LeakedReasoning, `thoughts out of the answer`, mutation{Element: itsThoughts}.mutant()),
		earning(record.WrongUsage, `^Counts it once|^Takes (those|the last count)`, ending(func(l *life) {
			l.result.Usage.Input += l.result.Usage.Input / 2
		})),
	}
}
