package wire

import (
	"maps"
	"net/http"
	"strconv"
	"time"

	"github.com/relay/relay/internal/record"
)

// A Reply is ready to be sent, and knows what it means.
type Reply struct {
	Said record.Said
	// Status is 0 for a reply that never begins.
	Status int
	Header http.Header
	Body   []byte
	// Writes holds where each write of Body ends. Paced says that those places matter.
	Writes []int
	Paced  bool
	// Lull, unless 0, passes before the last write, so that a client reads it apart from the others.
	Lull  time.Duration
	Break Break
}

// ErrorReply returns an error in an API's own envelope. What it means is left to the caller, or to a reader.
func ErrorReply(api API, status int, message string) Reply {
	reply := Reply{Status: status, Header: http.Header{"Content-Type": {"application/json"}}}
	reply.Body = api.Error(status, message)
	reply.Writes = []int{len(reply.Body)}
	api.Info().LabelError(reply.Header, status)
	return reply
}

// LabelError names the usual type of an error in its headers, if the API does that and they name none.
func (i Info) LabelError(header http.Header, status int) {
	if i.ErrorHeader != "" && status >= http.StatusBadRequest && header.Get(i.ErrorHeader) == "" {
		header.Set(i.ErrorHeader, i.ErrorType(status))
	}
}

// OverLimit returns the refusal of a request at one of relay's own limits.
func OverLimit(api API, message string) Reply {
	reply := ErrorReply(api, http.StatusRequestEntityTooLarge, message)
	reply.Said.Failure = &record.Failure{Kind: record.OverLimit, Message: message}
	return reply
}

// Writes in quick succession arrive as one read, so the first few of a paced reply pause.
const (
	writePause   = 2 * time.Millisecond
	pausedWrites = 16
)

// Write sends the status, the headers and the body. Acting out a Break is left to the caller.
func (r Reply) Write(w http.ResponseWriter) {
	if r.Status == 0 {
		return
	}
	maps.Copy(w.Header(), r.Header)
	atOnce := len(r.Writes) == 1 && r.Break == ""
	if atOnce {
		w.Header().Set("Content-Length", strconv.Itoa(len(r.Body)))
	}
	w.WriteHeader(r.Status)
	if last := len(r.Body) - 1; atOnce && last > 0 {
		// The last byte waits in the buffer until the handler returns. A client that had it
		// sooner could reuse the connection, which the end of the run may still break.
		_, _ = w.Write(r.Body[:last])
		_, _ = w.Write(r.Body[last:])
		return
	}
	flusher, start := http.NewResponseController(w), 0
	for i, end := range r.Writes {
		if i == len(r.Writes)-1 {
			time.Sleep(r.Lull)
		}
		if _, err := w.Write(r.Body[start:end]); err != nil || flusher.Flush() != nil {
			return
		}
		start = end
		if r.Paced && i < pausedWrites && end < len(r.Body) {
			time.Sleep(writePause)
		}
	}
}
