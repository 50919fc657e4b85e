package grade

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/jsontext"
)

// An answer is the model's last reply in one run, and the signs by which it is known on stdout.
type answer struct {
	text  string
	signs []string
}

// newMarker returns a word that no formatter breaks up and no other run has.
func newMarker() string {
	var random [4]byte
	_, _ = rand.Read(random[:]) // it never fails
	return "relay0" + hex.EncodeToString(random[:])
}

// newAnswer puts a marker at each end of a text, so that half an answer can be
// told from the whole. The user's own reply, if given, is sent instead.
func newAnswer(given, text string) answer {
	first, last := newMarker(), newMarker()
	switch {
	case given == "":
		return answer{first + " " + text + " " + last, []string{first, last}}
	case strings.Contains(given, "{marker}"):
		return answer{strings.ReplaceAll(given, "{marker}", first), []string{first}}
	}
	// An agent may print one field of a structured reply; the longest is the likeliest, and the least likely by chance.
	sign := given
	if value, ok := jsontext.Decode(given); ok && longestString(value) != "" {
		sign = longestString(value)
	}
	return answer{given, []string{sign}}
}

func longestString(value any) string {
	return slices.MaxFunc(append(jsontext.Strings(value), ""), func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(b, a)) })
}

// on reports whether all of the answer's signs, and whether any, are in an output.
func (a answer) on(output string) (whole, some bool) {
	squashed := squash(output)
	missing := slices.DeleteFunc(slices.Clone(a.signs), func(sign string) bool {
		return squash(sign) != "" && strings.Contains(squashed, squash(sign))
	})
	return len(missing) == 0, len(missing) < len(a.signs)
}
