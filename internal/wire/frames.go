package wire

// A Framing is a binary way to frame a stream. Between its two ends, relay holds such a stream as text that loses
// nothing: one server-sent event for each frame. So it can be shown, stored and cleared of secrets as any other.
type Framing interface {
	// ContentType labels a stream of frames.
	ContentType() string
	// Text returns the text for some frames, of which the last may be cut. It returns any other body as it is.
	// In the text, a blank line ends each frame and stands nowhere else.
	Text(frames []byte) []byte
	// Bytes is the reverse. It makes each frame's length and checksums anew.
	Bytes(text []byte) []byte
	// Logged returns the text of the frame that an SDK shows as the given JSON, or nil if it shows none so.
	Logged(chunk []byte) []byte
	// Whole returns the length of the whole frames with which data starts.
	Whole(data []byte) int
}

// Text returns a reply's body as relay holds it.
func (i Info) Text(body []byte) []byte {
	if i.Frames == nil {
		return body
	}
	return i.Frames.Text(body)
}

// Bytes returns a reply's body as it is sent.
func (i Info) Bytes(text []byte) []byte {
	if i.Frames == nil {
		return text
	}
	return i.Frames.Bytes(text)
}

// StreamType is the content type of the API's streams.
func (i Info) StreamType() string {
	if i.Frames == nil {
		return "text/event-stream"
	}
	return i.Frames.ContentType()
}

// inFrames turns the text of a stream into frames, and the places where its events end with it.
func inFrames(frames Framing, text []byte, ends []int) (body []byte, frameEnds []int) {
	start := 0
	for _, end := range ends {
		body, start = append(body, frames.Bytes(text[start:end])...), end
		frameEnds = append(frameEnds, len(body))
	}
	return append(body, frames.Bytes(text[start:])...), frameEnds
}
