package selfbench

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/provider/tap"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// A conversation is a play with its streamed traffic, built ahead.
type conversation struct {
	play              script.Script
	requests, replies [][]byte
	pieces            [][][]byte
}

func (c *conversation) add(request []byte) {
	body := c.play.Spell(wire.Parse(apis.Default, request), len(c.requests)+1).Body
	c.requests = append(c.requests, request)
	c.replies = append(c.replies, body)
	c.pieces = append(c.pieces, events(body))
}

func ofChunks(b *testing.B, chunks int) *conversation {
	c := &conversation{play: script.Script{Answer: strings.Repeat(" the", chunks), Delivery: wire.Delivery{Piece: 4}}}
	c.add(requestBody(true))
	return c
}

func ofTurns(b *testing.B, turns int) *conversation {
	call := parallel.Script.Replies[0].Calls[0]
	c := &conversation{play: script.Script{Replies: []script.Reply{{Calls: []script.Call{call}, Forever: true}}}}
	var history []any
	for turn := range turns {
		c.add(requestBody(true, history...))
		id := apis.Default.Read(http.StatusOK, c.replies[turn]).Calls[0].ID
		history = append(history, map[string]any{"role": "assistant", "tool_calls": []any{map[string]any{
			"id": id, "type": "function", "function": map[string]any{"name": call.Name, "arguments": call.Arguments},
		}}}, map[string]any{"role": "tool", "tool_call_id": id, "content": "78666"})
	}
	return c
}

// A sink stands in for the socket, whose cost would hide the part's own.
type sink struct {
	header http.Header
	size   int
}

func (s *sink) Header() http.Header            { return s.header }
func (s *sink) WriteHeader(int)                {}
func (s *sink) Flush()                         {}
func (s *sink) Write(data []byte) (int, error) { s.size += len(data); return len(data), nil }

func (c *conversation) sendTo(b *testing.B, handler http.Handler) (handled int) {
	for i, request := range c.requests {
		out := &sink{header: http.Header{}}
		handler.ServeHTTP(out, httptest.NewRequest(http.MethodPost, "/v1/chat/completions", bytes.NewReader(request)))
		require.Equal(b, len(c.replies[i]), out.size)
		handled += len(request) + out.size
	}
	return handled
}

// A part handles a conversation, and returns the bytes that passed through it.
type part func(b *testing.B, c *conversation) int

func theReader(b *testing.B, c *conversation) (handled int) {
	for _, body := range c.replies {
		require.Nil(b, apis.Default.Read(http.StatusOK, body).Failure)
		handled += len(body)
	}
	return handled
}

func theTap(b *testing.B, c *conversation) int {
	turn := 0
	// The replies come with no meaning, so the tap reads them as it does a live provider's.
	listener := tap.New(stub.Func(func(provider.Request) provider.Reply {
		turn++
		return provider.Reply{Send: func(w http.ResponseWriter) wire.Break {
			writeReply(w, c.pieces[turn-1])
			return ""
		}}
	}), tap.Options{})
	handled := c.sendTo(b, listener)
	require.Len(b, listener.Close(), len(c.requests))
	return handled
}

func theStub(b *testing.B, c *conversation) int {
	return c.sendTo(b, provider.Handler(stub.Always(&c.play)))
}

// perByte returns the seconds and the bytes allocated for each byte handled.
func perByte(b *testing.B, handle part, c *conversation, repeats int) (seconds, allocated float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	handled, began := 0, time.Now()
	for n := 0; n < repeats || time.Since(began) < 30*time.Millisecond; n++ {
		handled += handle(b, c)
	}
	seconds = time.Since(began).Seconds() / float64(handled)
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc-before.TotalAlloc) / float64(handled)
}

// tenfold returns what ten times the bytes cost, so 10 is linear.
func tenfold(b *testing.B, handle part, small, large *conversation) (timeRatio, memoryRatio float64) {
	var times, memories []float64
	for range 11 {
		smallTime, smallMemory := perByte(b, handle, small, 10)
		largeTime, largeMemory := perByte(b, handle, large, 1)
		times, memories = append(times, 10*largeTime/smallTime), append(memories, 10*largeMemory/smallMemory)
	}
	return median(times), median(memories)
}

// Each figure is the worse of two tenfold steps: 1k to 100k chunks, or 5 to 500 turns.
func BenchmarkTenfold(b *testing.B) {
	for _, along := range []struct {
		name  string
		build func(*testing.B, int) *conversation
		least int
	}{{"chunks", ofChunks, 1000}, {"turns", ofTurns, 5}} {
		for i, handle := range []part{theReader, theTap, theStub} {
			b.Run(fmt.Sprintf("%s/%s", []string{"reader", "tap", "stub"}[i], along.name), func(b *testing.B) {
				middle := along.build(b, 10*along.least)
				lowTime, lowMemory := tenfold(b, handle, along.build(b, along.least), middle)
				highTime, highMemory := tenfold(b, handle, middle, along.build(b, 100*along.least))
				report(b, max(lowTime, highTime), "x-time")
				report(b, highTime, "x-time-upper-step")
				report(b, max(lowMemory, highMemory), "x-memory")
			})
		}
	}
}
