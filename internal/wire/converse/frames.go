package converse

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/aws/smithy-go/eventstream"
)

// framing implements [wire.Framing] for AWS's event streams. In its text, each frame is one of
//
//	:event-type NAME          :exception-type NAME          :bytes "…"
//	data: PAYLOAD             data: PAYLOAD
//
// and then a blank line. The third, in Go's quoting, is for all that the others would not give back exactly.
type framing struct{}

// The headers of a frame, and what else starts a line of the text.
const (
	eventType     = ":event-type"
	exceptionType = ":exception-type"
	messageType   = ":message-type"
	bytesLine     = ":bytes "
	dataLine      = "\ndata: "
	frameEnd      = "\n\n"
)

// A frame starts with its length, that of its headers and a checksum of both. It ends with a checksum of all.
const (
	checksumSize = 4
	preludeSize  = 8 + checksumSize
)

var messageTypes = map[string]string{eventType: "event", exceptionType: "exception"}

// A frame is an event or an exception. One that has no usual form is held as odd, and has nothing else.
type frame struct {
	// header is eventType or exceptionType, and name its value.
	header, name string
	payload, odd []byte
}

// ContentType implements [wire.Framing].
func (framing) ContentType() string { return "application/vnd.amazon.eventstream" }

// Whole implements [wire.Framing].
func (framing) Whole(data []byte) (length int) {
	for {
		size := firstSize(data[length:])
		if size == 0 {
			return length
		}
		length += size
	}
}

// firstSize returns the length of the frame that starts data, or 0 if it is cut or its lengths are not to be trusted.
func firstSize(data []byte) int {
	if size, sound := statedSize(data); sound && size <= uint64(len(data)) {
		return int(size)
	}
	return 0
}

// statedSize returns the length that a frame's prelude gives, and whether that prelude is whole and sound.
func statedSize(data []byte) (size uint64, sound bool) {
	if len(data) < preludeSize {
		return 0, false
	}
	size = uint64(binary.BigEndian.Uint32(data))
	return size, size >= preludeSize+uint64(binary.BigEndian.Uint32(data[4:]))+checksumSize &&
		crc32.ChecksumIEEE(data[:8]) == binary.BigEndian.Uint32(data[8:])
}

// Text implements [wire.Framing].
func (framing) Text(frames []byte) []byte {
	if len(frames) == 0 || frames[0] != 0 {
		return frames
	}
	text, encoder := make([]byte, 0, len(frames)), eventstream.NewEncoder()
	for len(frames) > 0 {
		size, f, isUsual := firstSize(frames), frame{}, false
		if size == 0 {
			size = len(frames) // nothing says where a next frame would start
		} else {
			f, isUsual = usual(encoder, frames[:size])
		}
		if isUsual {
			text = append(append(text, f.header+" "+f.name+dataLine...), f.payload...)
		} else {
			text = strconv.AppendQuote(append(text, bytesLine...), string(frames[:size]))
		}
		text, frames = append(text, frameEnd...), frames[size:]
	}
	return text
}

// usual guesses the parts of a whole frame from where they stand as a rule, and checks that they give its bytes.
// AWS's decoder would allocate whatever length a header claims.
func usual(encoder *eventstream.Encoder, raw []byte) (f frame, ok bool) {
	headersEnd := preludeSize + int(binary.BigEndian.Uint32(raw[4:]))
	header, rest := counted(raw[preludeSize:headersEnd])
	const typeAndHighByte = 2
	name, _ := counted(rest[min(typeAndHighByte, len(rest)):])
	f = frame{header: string(header), name: string(name), payload: raw[headersEnd : len(raw)-checksumSize]}
	return f, f.fitsText() && bytes.Equal(f.appendTo(nil, encoder), raw)
}

// counted cuts off a text whose first byte is its length. It returns nothing if there is not so much.
func counted(data []byte) (text, rest []byte) {
	if len(data) == 0 || int(data[0]) >= len(data) {
		return nil, nil
	}
	return data[1 : 1+int(data[0])], data[1+int(data[0]):]
}

func (f frame) fitsText() bool {
	isLine := func(text []byte) bool {
		return utf8.Valid(text) && !bytes.ContainsAny(text, "\r\n") &&
			len(text) > 0 && len(bytes.TrimRight(text, " \t")) == len(text)
	}
	const longestName = 255
	return messageTypes[f.header] != "" && len(f.name) <= longestName && isLine([]byte(f.name)) && isLine(f.payload)
}

func (f frame) appendTo(out []byte, encoder *eventstream.Encoder) []byte {
	if f.header == "" {
		return append(out, f.odd...)
	}
	buffer := bytes.NewBuffer(out)
	// It fails only on a name or a payload far larger than any that gets here.
	_ = encoder.Encode(buffer, eventstream.Message{Payload: f.payload, Headers: eventstream.Headers{
		{Name: f.header, Value: eventstream.StringValue(f.name)},
		{Name: ":content-type", Value: eventstream.StringValue("application/json")},
		{Name: messageType, Value: eventstream.StringValue(messageTypes[f.header])},
	}})
	return buffer.Bytes()
}

// Bytes implements [wire.Framing].
func (framing) Bytes(text []byte) (body []byte) {
	frames := framesIn(text)
	if frames == nil {
		return text
	}
	encoder := eventstream.NewEncoder()
	for _, f := range frames {
		body = f.appendTo(body, encoder)
	}
	return body
}

// savedLineEnd matches what an editor may make of a line's end. A frame that has such bytes is held as odd.
var savedLineEnd = regexp.MustCompile(`[ \t]*\r\n?|[ \t]+\n`)

// framesIn returns the frames that a text stands for, or nil if it is no such text. The last blank line may be missing.
func framesIn(text []byte) (frames []frame) {
	if !bytes.HasPrefix(text, []byte(":")) {
		return nil
	}
	text = savedLineEnd.ReplaceAll(text, []byte("\n"))
	for lines := range bytes.SplitSeq(bytes.TrimRight(text, "\n"), []byte(frameEnd)) {
		if quoted, isOdd := bytes.CutPrefix(lines, []byte(bytesLine)); isOdd {
			odd, err := strconv.Unquote(string(quoted))
			if err != nil {
				return nil
			}
			frames = append(frames, frame{odd: []byte(odd)})
			continue
		}
		heading, payload, hasData := bytes.Cut(lines, []byte(dataLine))
		header, name, _ := bytes.Cut(heading, []byte(" "))
		f := frame{header: string(header), name: string(name), payload: payload}
		if !hasData || !f.fitsText() {
			return nil
		}
		frames = append(frames, f)
	}
	return frames
}
