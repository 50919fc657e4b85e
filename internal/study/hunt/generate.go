package hunt

import (
	"math/rand/v2"
	"slices"
)

// Each number is as likely as its share of the list. Past ten calls, an index has two digits.
var (
	turnCounts = []int{0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4}
	callCounts = []int{1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5, 12}
)

type generator struct {
	random *rand.Rand
	stream bool
	// vocabulary lacks about half of the places, so that traits also turn up without the others.
	vocabulary vocabulary
}

func generate(random *rand.Rand, v vocabulary, stream bool) node {
	for p := range v {
		// A provider's dialects were asked for, so they always stay.
		if random.IntN(2) == 0 && (place(p) != dialect || v.askedFor() == nil) {
			v[p] = nil
		}
	}
	g := generator{random, stream, v}
	conversation := g.draw(answerText, delivery, dialect)
	for range pick(random, turnCounts) {
		turn := g.draw(turnText)
		for range pick(random, callCounts) {
			turn.children = append(turn.children,
				g.draw(argumentText, argumentValue, argumentLayout, repetition, resultShape, resultText))
		}
		conversation.children = append(conversation.children, turn)
	}
	return conversation
}

// mostDraws is how many traits a node may get at each place.
var mostDraws = [len(vocabulary{})]int{
	argumentText: 4, argumentValue: 4, argumentLayout: 1, repetition: 1, resultShape: 1, resultText: 3,
	turnText: 3, answerText: 4, delivery: 3, dialect: 4,
}

func (g generator) draw(places ...place) (n node) {
	for _, p := range places {
		if len(g.vocabulary[p]) == 0 {
			continue
		}
		for range g.random.IntN(mostDraws[p] + 1) {
			if t := pick(g.random, g.vocabulary[p]); n.accepts(t) && t.exists(g.stream) {
				n.traits = append(n.traits, t)
			}
		}
	}
	return n
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// exists reports whether the trait has any meaning in a mode.
func (t *trait) exists(stream bool) bool {
	if t.place == dialect {
		return t.part.Only.Allows(stream)
	}
	return stream || t.slot != pieceSlot
}

// isSlow reports whether a very long text would be written a byte at a time.
// That takes as long as a hundred other runs, and a shorter text has the same boundaries.
func (n node) isSlow() bool {
	isVeryLong := func(t *trait) bool { return len(t.value) > 1000 }
	return n.delivery().Bytes == 1 && slices.ContainsFunc(n.allTraits(), isVeryLong)
}
