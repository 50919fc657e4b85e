package tap

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const hiddenKey = "[key hidden]"

// A scrubber takes a key out of a reply that arrives in pieces. It holds back
// only bytes that could be the start of the key, which an event's end never is.
type scrubber struct {
	spellings [][]byte
	held      []byte
}

// newScrubber leaves alone a key so short that it is a placeholder and would
// match ordinary text. In an error, where that does less harm, the bar is lower.
func newScrubber(key string, inError bool) *scrubber {
	if len(key) < 4 || len(key) < 8 && !inError {
		return &scrubber{}
	}
	quoted, _ := json.Marshal(key)
	spellings := []string{key, string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(key, "/", `\/`), url.QueryEscape(key)}
	slices.Sort(spellings)
	s := &scrubber{}
	for _, spelling := range slices.Compact(spellings) {
		s.spellings = append(s.spellings, []byte(spelling))
	}
	return s
}

func (s *scrubber) all(text string) string { return string(s.next([]byte(text), true)) }

func (s *scrubber) next(piece []byte, last bool) []byte {
	if len(s.held) > 0 {
		piece, s.held = append(s.held, piece...), nil
	}
	for _, spelling := range s.spellings {
		if bytes.Contains(piece, spelling) {
			piece = bytes.ReplaceAll(piece, spelling, []byte(hiddenKey))
		}
	}
	hold := 0
	for _, spelling := range s.spellings {
		for n := min(len(spelling)-1, len(piece)); n > hold && !last; n-- {
			if bytes.HasSuffix(piece, spelling[:n]) {
				hold = n
			}
		}
	}
	s.held = bytes.Clone(piece[len(piece)-hold:])
	return piece[:len(piece)-hold]
}
