package secret

import (
	"bytes"
	"maps"
	"regexp"
	"slices"

	"github.com/relay/relay/internal/base/limit"
)

const (
	dataField = "data:"
	// holdFrom is how much of a secret a text must end in before its event waits for the next.
	// With less, every word that ends in a secret's first letter would be late.
	holdFrom = 4
	// patience is how many lines a text is given to go on.
	patience = 256
	// overlap is what stays of a line too long to wait for, since a secret may have begun in it.
	overlap = 16 << 10
)

// A Stream takes secrets out of a reply that arrives in pieces. It passes on whole lines.
//
// A model spells its text over many events, so a Stream joins the values that one field has in each.
// Of a secret that is spread so, it may have passed on less than holdFrom characters before it knows.
type Stream struct {
	secrets Set
	// open is the line that has not ended, and held has the lines that wait.
	open []byte
	held []*line
	// tails has, for each field, the end of its text if that may be the start of a secret.
	tails map[string]*tail
	lines int
	// escaped is the start of a secret that was passed on.
	// Where the reply repeats its text, it must then read the same.
	escaped []byte
}

type line struct {
	text []byte
	cuts []cut
	sent bool
}

// A cut replaces a part of a line.
type cut struct {
	start, end int
	with       string
}

// A tail is made of the ends of one or more strings.
type tail struct {
	pieces []piece
	// chars is how much of a secret it spells, and seen the number of the line that it last grew in.
	chars, seen int
}

type piece struct {
	line       *line
	start, end int
}

// Stream returns a Stream for one reply.
func (s Set) Stream() *Stream { return &Stream{secrets: s, tails: map[string]*tail{}} }

// Next takes the next piece, and returns what may be passed on.
func (s *Stream) Next(data []byte, last bool) []byte {
	if len(s.secrets) == 0 {
		return data
	}
	for len(data) > 0 {
		end := bytes.IndexAny(data, "\r\n") + 1
		if end == 0 {
			s.open = append(s.open, data...)
			break
		}
		s.add(append(s.open, data[:end]...))
		s.open, data = nil, data[end:]
	}
	if last {
		s.add(s.open)
		s.open = nil
		clear(s.tails)
	} else if len(s.open) > limit.Event {
		clean := s.secrets.replace(s.open)
		end := max(len(clean)-overlap, 0)
		s.held, s.open = append(s.held, &line{text: clean[:end]}), bytes.Clone(clean[end:])
		clear(s.tails)
	}
	return s.release()
}

// indexes matches what tells apart the texts that a reply spells side by side, such as the arguments of two calls.
var indexes = regexp.MustCompile(`[iI]ndex": ?\d+`)

func (s *Stream) add(text []byte) {
	l := &line{text: s.secrets.replace(text)}
	if len(s.escaped) > 0 && !bytes.Equal(l.text, text) {
		l.text = bytes.ReplaceAll(l.text, []byte(Hidden), slices.Concat(s.escaped, []byte(Hidden)))
	}
	s.held, s.lines = append(s.held, l), s.lines+1
	maps.DeleteFunc(s.tails, func(_ string, t *tail) bool { return s.lines-t.seen > patience })
	data, isData := bytes.CutPrefix(l.text, []byte(dataField))
	if !isData {
		return
	} else if bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		clear(s.tails) // the event that closes a stream must not wait
		return
	}
	var place []byte
	for f := range stringsOf(l.text) {
		if f.start == f.end || len(s.tails) == 0 && s.secrets.begunBy(withoutOpenEscape(l.text[f.start:f.end])) == 0 &&
			!endsInEscape(l.text[f.start:f.end]) {
			continue
		}
		if place == nil {
			found := indexes.FindAll(l.text, -1)
			slices.SortFunc(found, bytes.Compare)
			place = append(bytes.Join(found, nil), ' ')
		}
		s.extend(string(place)+string(f.key), piece{l, f.start, f.end})
	}
}

func endsInEscape(text []byte) bool { return len(withoutOpenEscape(text)) < len(text) }

// extend adds a string to the text of a field, and hides a secret that it completes.
func (s *Stream) extend(name string, next piece) {
	var pieces []piece
	if t := s.tails[name]; t != nil {
		pieces = t.pieces
	}
	delete(s.tails, name)
	pieces = append(pieces, next)
	text := join(pieces)
	for _, secret := range s.secrets {
		if at := bytes.Index(unescape(text), secret); at >= 0 && len(pieces) > 1 {
			start, end := spelledLength(text, at), spelledLength(text, at+len(secret))
			rest := from(pieces, end)
			s.hide(from(pieces, start), len(text)-end)
			pieces, text = rest, text[end:]
		}
	}
	settled := withoutOpenEscape(text)
	if chars := s.secrets.begunBy(settled); chars > 0 || len(settled) < len(text) {
		start := spelledLength(settled, len(unescape(settled))-chars)
		s.tails[name] = &tail{from(pieces, start), chars, s.lines}
	}
}

// begunBy returns the most characters at the end of text that are the start of a secret.
func (s Set) begunBy(text []byte) (most int) {
	text = unescape(text)
	for _, secret := range s {
		for n := min(len(secret)-1, len(text)); n > most; n-- {
			if text[len(text)-n] == secret[0] && bytes.HasSuffix(text, secret[:n]) {
				most = n
			}
		}
	}
	return most
}

// hide cuts out the pieces, all but the last so many bytes.
func (s *Stream) hide(pieces []piece, keep int) {
	s.escaped = nil
	for i, p := range pieces {
		switch {
		case i == len(pieces)-1:
			p.line.cuts = append(p.line.cuts, cut{p.start, max(p.end-keep, p.start), Hidden})
		case p.line.sent:
			s.escaped = append(s.escaped, p.line.text[p.start:p.end]...)
		default:
			p.line.cuts = append(p.line.cuts, cut{p.start, p.end, ""})
		}
	}
}

func join(pieces []piece) (text []byte) {
	for _, p := range pieces {
		text = append(text, p.line.text[p.start:p.end]...)
	}
	return text
}

// from returns the pieces without their first so many bytes.
func from(pieces []piece, skip int) (rest []piece) {
	for _, p := range pieces {
		if length := p.end - p.start; skip < length {
			rest, skip = append(rest, piece{p.line, p.start + skip, p.end}), 0
		} else {
			skip -= length
		}
	}
	return rest
}

// release returns the lines up to the first that must wait.
func (s *Stream) release() (out []byte) {
	waiting := map[*line]bool{}
	for _, t := range s.tails {
		for _, p := range t.pieces {
			waiting[p.line] = waiting[p.line] || t.chars >= holdFrom
		}
	}
	for len(s.held) > 0 && !waiting[s.held[0]] {
		l, done := s.held[0], 0
		slices.SortFunc(l.cuts, func(a, b cut) int { return a.start - b.start })
		for _, c := range l.cuts {
			out, done = append(append(out, l.text[done:max(c.start, done)]...), c.with...), max(c.end, done)
		}
		out, l.sent, s.held = append(out, l.text[done:]...), true, s.held[1:]
	}
	return out
}
