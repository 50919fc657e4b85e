// Package secret takes API keys out of text.
package secret

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
)

const hiddenKey = "[key hidden]"

// A Scrubber takes a key out of a reply that arrives in pieces. It holds back
// only bytes that could be the start of the key, which an event's end never is.
type Scrubber struct {
	spellings [][]byte
	held      []byte
}

// NewScrubber leaves alone a key so short that it is a placeholder and would
// match ordinary text. In an error, where that does less harm, the bar is lower.
func NewScrubber(key string, inError bool) *Scrubber {
	if len(key) < 4 || len(key) < 8 && !inError {
		return &Scrubber{}
	}
	quoted, _ := json.Marshal(key)
	spellings := []string{key, string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(key, "/", `\/`), url.QueryEscape(key)}
	slices.Sort(spellings)
	s := &Scrubber{}
	for _, spelling := range slices.Compact(spellings) {
		s.spellings = append(s.spellings, []byte(spelling))
	}
	return s
}

// All returns text without the key.
func (s *Scrubber) All(text string) string { return string(s.Next([]byte(text), true)) }

// Next takes the next piece, and returns what may be passed on.
func (s *Scrubber) Next(piece []byte, last bool) []byte {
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

// Bare returns a key without the space and the word "Bearer" that people paste with it.
func Bare(key string) string { return strings.TrimPrefix(strings.TrimSpace(key), "Bearer ") }
