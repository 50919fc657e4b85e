package grade

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/printed"
	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/scenario/script"
)

// An answer is the model's last reply in one run, and the signs by which it is known on stdout.
type answer struct {
	text  string
	signs []string
	// given is true if it is the user's own.
	given bool
	// call, if set, is made in its place.
	call *script.Call
}

const markerStart = "relay0"

// newMarker returns a word that no formatter breaks up and no other run has.
func newMarker() string {
	var random [4]byte
	_, _ = rand.Read(random[:]) // it never fails
	return markerStart + hex.EncodeToString(random[:])
}

// newAnswer puts a marker at each end of a text, so that half an answer can be
// told from the whole. The user's own reply, if given, is sent instead.
func newAnswer(given, text string) answer {
	first, last := newMarker(), newMarker()
	switch {
	case given == "":
		return answer{text: first + " " + text + " " + last, signs: []string{first, last}}
	case strings.Contains(given, "{marker}"):
		return answer{text: strings.ReplaceAll(given, "{marker}", first), signs: []string{first}, given: true}
	}
	// An agent may print one field of a structured reply; the longest is the likeliest, and the least likely by chance.
	sign := given
	if value, ok := rawjson.Decode(given); ok && longestString(value) != "" {
		sign = longestString(value)
	}
	return answer{text: given, signs: []string{sign}, given: true}
}

// after returns a script that gives the answer, as often as it is asked for, after the given replies.
func (a answer) after(replies ...script.Reply) script.Script {
	return script.Script{
		Replies: append(replies, script.Reply{Text: a.text, Verbatim: true, Forever: true}), Answer: a.text,
		AnswerCall: a.call,
	}
}

func longestString(value any) string {
	return slices.MaxFunc(append(rawjson.Strings(value), ""), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(b, a))
	})
}

// isAll reports whether an output is just the answer.
func (a answer) isAll(output string) bool {
	return strings.TrimSpace(output) == strings.TrimSpace(a.text)
}

func (a answer) signsOn(output string) (count int) {
	for _, sign := range a.signs {
		if printed.Holds(output, sign) {
			count++
		}
	}
	return count
}

// sought returns what must be on stdout. Of the user's own reply, an agent may print just one field.
func (a answer) sought(bare bool) string {
	if a.given && !bare {
		return a.signs[0]
	}
	return a.text
}

// canBeFollowed reports whether an output shows the answer so that a loss would show too.
// One that has all of it, but with words of its own in between, does not.
func (a answer) canBeFollowed(output string) bool {
	return printed.Holds(output, a.sought(false)) || a.signsOn(output) == len(a.signs) &&
		!holdsScattered(output, a.text)
}

// fills reports whether an output has no line before or after those of the answer.
func (a answer) fills(output string) bool {
	lines := strings.Split(strings.TrimSpace(output), "\n")
	return a.given && a.isAll(output) || a.signsOn(lines[0]) > 0 && a.signsOn(lines[len(lines)-1]) > 0
}
