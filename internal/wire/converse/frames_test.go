package converse_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/aws/smithy-go/eventstream"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

var frames = api.Info().Frames

// encode returns a frame whose headers are the given names and values.
func encode(payload string, headers ...string) []byte {
	message := eventstream.Message{Payload: []byte(payload)}
	for pair := range slices.Chunk(headers, 2) {
		message.Headers.Set(pair[0], eventstream.StringValue(pair[1]))
	}
	var frame bytes.Buffer
	if err := eventstream.NewEncoder().Encode(&frame, message); err != nil {
		panic(err)
	}
	return frame.Bytes()
}

func event(name, payload string) []byte {
	return encode(payload, ":event-type", name, ":content-type", "application/json", ":message-type", "event")
}

func exception(name, payload string) []byte {
	return encode(payload, ":exception-type", name, ":content-type", "application/json", ":message-type", "exception")
}

var (
	opening = event("messageStart", `{"role":"assistant"}`)
	hello   = event("contentBlockDelta", `{"contentBlockIndex":0,"delta":{"text":"Grüße"}}`)
	closing = event("messageStop", `{"stopReason":"end_turn"}`)
)

func read(parts ...[]byte) record.Said {
	return wire.ReadReply(api, http.StatusOK, slices.Concat(parts...), "")
}

func TestTheTextOfFrames(t *testing.T) {
	body := slices.Concat(opening, exception("throttlingException", `{"message":"No."}`), []byte{0, '\n', 0xff})
	assert.Equal(t, ":event-type messageStart\ndata: {\"role\":\"assistant\"}\n\n"+
		":exception-type throttlingException\ndata: {\"message\":\"No.\"}\n\n"+
		`:bytes "\x00\n\xff"`+"\n\n", string(frames.Text(body)))
	assert.Equal(t, len(body)-3, frames.Whole(body))
}

func TestAnEditOfTheTextGivesSoundFrames(t *testing.T) {
	edited := bytes.ReplaceAll(frames.Text(slices.Concat(hello, closing)), []byte("Grüße"), []byte("[hidden]"))
	assert.Equal(t, record.Said{Text: "[hidden]", Finish: wire.FinishStop}, read(frames.Bytes(edited)))
}

func TestTheTextOfFramesSurvivesAnEditor(t *testing.T) {
	body := slices.Concat(opening, hello, event("metadata", "{} "), closing)
	for _, lineEnd := range []string{"\n", "\r\n", "\r", " \t\n"} {
		saved := bytes.ReplaceAll(frames.Text(body), []byte("\n"), []byte(lineEnd))
		assert.Equal(t, body, frames.Bytes(saved), "%q", lineEnd)
	}
}

func TestOtherBodiesAreLeftAlone(t *testing.T) {
	for _, body := range []string{
		"", "\n", `{"message":"No."}`, "<html>", "data: {}\n\n", ": note\ndata: {}\n\n", ":bytes open\n\n",
		":event-type a\n\n", ":event-type a\ndata: 1\ndata: 2\n\n", ":event-type a\ndata: 1\n\nmore",
	} {
		assert.Equal(t, body, string(frames.Text([]byte(body))))
		assert.Equal(t, body, string(frames.Bytes([]byte(body))))
	}
}

func TestDamagedFramesSurviveTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := [][]byte{
		opening, hello, closing, exception("e", `{}`), event("", ""), event("a b", " x "), event("a\n\nb", "{}"),
		event("e", "{\n\n}"), event("e", "\r"), event("e", "\xff"), encode(""), encode("{}", ":message-type", "event"),
	}
	for range 3000 {
		var body []byte
		for range 1 + random.IntN(4) {
			body = append(body, pool[random.IntN(len(pool))]...)
		}
		switch at := 1 + random.IntN(len(body)-1); random.IntN(5) {
		case 0:
			body[at] ^= 1 << random.IntN(8)
		case 1:
			body = body[:at]
		case 2:
			body = slices.Delete(body, at, at+1)
		case 3:
			body = slices.Insert(body, at, []byte("\n\ndata: \"")...)
		}
		text := frames.Text(body)
		require.Equal(t, body, frames.Bytes(text))
		require.True(t, utf8.Valid(text) && wire.IsStream(text) && wire.EndsEvent(text), "%q", text)
		require.NotContains(t, string(text), "\r")
		// A proxy turns the whole frames into text as they come, and the rest at the end.
		if whole := frames.Whole(body); whole < len(body) && body[whole] == 0 {
			require.Equal(t, text, slices.Concat(frames.Text(body[:whole]), frames.Text(body[whole:])))
		}
		if said := api.Read(http.StatusOK, text); said.Failure == nil {
			require.True(t, bytes.Contains(body, closing), "%q is read as whole", text)
		}
	}
}

func prelude(total, headers uint32) []byte {
	lengths := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, total), headers)
	return binary.BigEndian.AppendUint32(lengths, crc32.ChecksumIEEE(lengths))
}

func TestHostileLengthsAllocateNothingLarge(t *testing.T) {
	// The one header of this frame claims a value of 64 KiB.
	claim := append(prelude(21, 5), 1, 'a', 7, 0xff, 0xff)
	claim = binary.BigEndian.AppendUint32(claim, crc32.ChecksumIEEE(claim))
	for name, hostile := range map[string][]byte{
		"a huge frame": prelude(math.MaxUint32, 0), "huge headers": prelude(16, math.MaxUint32),
		"both": prelude(math.MaxUint32, math.MaxUint32-16), "no length": prelude(0, 0),
		"many huge values": bytes.Repeat(claim, 200),
	} {
		body := slices.Concat(opening, hostile, closing)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		again, said := frames.Bytes(frames.Text(body)), read(body)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2<<20), name)
		assert.Equal(t, body, again, name)
		assert.NotNil(t, said.Failure, name)
	}
}
