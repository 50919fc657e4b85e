package endpoint

import (
	"bytes"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/base/secret"
	"github.com/relay/relay/internal/wire"
)

// scrubber returns what takes the secrets out of each piece of one reply.
// Binary frames go through it as text, so that one which changes still has its right length and checksums.
func scrubber(api wire.Info, hidden secret.Set) func(piece []byte, last bool) []byte {
	stream := hidden.Stream()
	if api.Frames == nil || len(hidden) == 0 {
		return stream.Next
	}
	// frames and text hold what is not yet a whole frame, on either side of the stream.
	var frames, text []byte
	return func(piece []byte, last bool) []byte {
		frames = append(frames, piece...)
		ready := api.Frames.Whole(frames)
		if last || len(frames) > limit.Event {
			ready = len(frames)
		}
		text, frames = append(text, stream.Next(api.Text(frames[:ready]), last)...), frames[ready:]
		ready = len(text)
		if !last && len(text) <= limit.Event {
			blank := []byte("\n\n")
			if ready = bytes.LastIndex(text, blank); ready < 0 {
				return nil
			}
			ready += len(blank)
		}
		out := api.Bytes(text[:ready])
		text = text[ready:]
		return out
	}
}
