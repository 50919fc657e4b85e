package stub

import (
	"maps"
	"slices"
)

// A quirk is a dialect or a fault: a small edit to a draft.
type quirk struct {
	// only is the mode in which it exists, if not both.
	only Mode
	// plan runs before the reply is spelled, and edit after.
	plan, edit func(*draft)
}

// A Mode is how a reply is sent. The zero Mode stands for both.
type Mode string

// The modes.
const (
	Streamed Mode = "stream"
	Whole    Mode = "json"
)

// Allows reports whether something that exists in m can reach a request that streams, or does not.
func (m Mode) Allows(stream bool) bool { return m == "" || (m == Streamed) == stream }

var dialects = merged(callDialects, finishDialects, contentDialects, framingDialects)

func merged(groups ...map[string]quirk) map[string]quirk {
	all := map[string]quirk{}
	for _, group := range groups {
		maps.Copy(all, group)
	}
	return all
}

// Dialects lists the names that Play.Dialects takes.
func Dialects() []string { return slices.Sorted(maps.Keys(dialects)) }

// Faults lists the names that Play.Faults takes.
func Faults() []string { return slices.Sorted(maps.Keys(faults)) }

// Demands lists the names that Play.Demands takes.
func Demands() []string { return slices.Sorted(maps.Keys(demands)) }

// Allows reports whether all of the play's dialects, faults and demands exist in the given mode.
func (p *Play) Allows(stream bool) bool {
	return !slices.ContainsFunc(p.Dialects, func(name string) bool { return !dialects[name].only.Allows(stream) }) &&
		!slices.ContainsFunc(p.Faults, func(f Fault) bool { return !faults[f.Name].only.Allows(stream) }) &&
		!slices.ContainsFunc(p.Demands, func(name string) bool { return !demands[name].only.Allows(stream) })
}

func eachFragment(edit func(fragment)) func(*draft) {
	return func(d *draft) {
		for _, f := range d.fragments {
			edit(f)
		}
	}
}

func eachContinuation(edit func(*draft, fragment)) func(*draft) {
	return func(d *draft) {
		for _, f := range d.fragments {
			if f.part > 0 {
				edit(d, f)
			}
		}
	}
}

func eachChoice(edit func(choice *object)) func(*draft) {
	return func(d *draft) {
		for _, event := range d.events {
			if first := choice(event); first != nil {
				edit(first)
			}
		}
	}
}
