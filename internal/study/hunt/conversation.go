package hunt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
)

// A node is a conversation, whose children are its turns; a turn, whose children
// are its calls; or a call. Nodes share their slices, so none is changed in place.
type node struct {
	traits   []*trait
	children []node
}

func (n node) at(p place) []*trait {
	return slice.Keep(n.traits, func(t *trait) bool { return t.place == p })
}

// text joins the values of the traits at a place.
func (n node) text(p place) string {
	var text strings.Builder
	for _, t := range n.at(p) {
		text.WriteString(t.value)
	}
	return text.String()
}

func (n node) slot(p place, slot string) (value string, filled bool) {
	for _, t := range n.at(p) {
		if t.slot == slot {
			return t.value, true
		}
	}
	return "", false
}

func (n node) accepts(t *trait) bool {
	return !slices.ContainsFunc(n.traits, func(other *trait) bool { return clash(t, other) })
}

// with returns n with t, in place of any trait that clashes with it.
func (n node) with(t *trait) node {
	n.traits = append(slice.Drop(n.traits, func(other *trait) bool { return clash(t, other) }), t)
	return n
}

func (n node) allTraits() []*trait {
	traits := slices.Clone(n.traits)
	for _, child := range n.children {
		traits = append(traits, child.allTraits()...)
	}
	return traits
}

func (n node) calls() (count int) {
	for _, turn := range n.children {
		count += len(turn.children)
	}
	return count
}

// describe lists all that sets a conversation apart, its calls first.
func (n node) describe() []string {
	words := []string{safe.Count(n.calls(), "call")}
	if turns := len(n.children); turns > 1 {
		words[0] += fmt.Sprintf(" in %d replies", turns)
	} else if n.calls() > 1 {
		words[0] += " in one reply"
	}
	traits := n.allTraits()
	slices.SortStableFunc(traits, func(a, b *trait) int { return int(a.place - b.place) })
	for _, t := range traits {
		words = append(words, t.name)
	}
	return words
}

// A profile counts what a conversation has, wherever it stands. A trait counts as its simpler forms too.
type profile map[string]int

func (n node) profile() profile {
	const turns, widest = "turns", "calls in one turn"
	p := profile{turns: len(n.children)}
	for _, turn := range n.children {
		callsAnAgentToo := turn.text(secondParty) != ""
		if p[widest] = max(p[widest], len(turn.children)); callsAnAgentToo {
			p[widest] = max(p[widest], len(turn.children)+1)
		}
	}
	for traits := n.allTraits(); len(traits) > 0; traits = append(traits[1:], traits[0].simpler...) {
		p[traits[0].name]++
	}
	return p
}

func (p profile) includes(other profile) bool {
	for name, n := range other {
		if p[name] < n {
			return false
		}
	}
	return true
}
