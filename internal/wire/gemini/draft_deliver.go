package gemini

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// beforeError stands for the time that the model works before it fails. Google's JavaScript SDK knows an error
// only if it is all of one read, so without this the stub's speed would decide the verdict.
const beforeError = 250 * time.Millisecond

// deliver writes the draft out, with what Google does that is no server-sent event.
func (d *draft) deliver() wire.Reply {
	inArray := d.Stream && !strings.HasSuffix(d.request.Route, asEvents)
	if inArray && d.Status == http.StatusOK {
		d.Header.Set("Content-Type", "application/json")
		d.Rewrite = d.asArray
	}
	if d.Header.Get("Content-Type") == "application/json" {
		d.Header.Set("Content-Type", "application/json; charset=UTF-8")
	}
	reply := d.Reply()
	if d.Status != http.StatusOK {
		return reply
	}
	const opening = `"functionCall":{`
	if at := bytes.LastIndex(reply.Body, []byte(opening)); d.cutInCall && at >= 0 {
		end := at + len(opening)
		reply.Body = reply.Body[:end]
		reply.Writes = append(slices.DeleteFunc(reply.Writes, func(write int) bool { return write >= end }), end)
	}
	if d.tail != "" && !inArray {
		reply.Body = append(reply.Body, d.tail...)
		reply.Writes, reply.Lull = append(reply.Writes, len(reply.Body)), beforeError
	}
	return reply
}

// asArray turns a stream's events into one JSON array, which stays open if the stream was cut.
func (d *draft) asArray(stream []byte) []byte {
	var chunks [][]byte
	for event := range wire.Events(stream) {
		chunks = append(chunks, event.Data)
	}
	if d.tail != "" {
		chunks = append(chunks, []byte(d.tail))
	}
	array := append([]byte("["), bytes.Join(chunks, []byte("\n,\r\n"))...)
	if failure := d.Said.Failure; failure != nil && failure.Kind != record.Errored {
		return array
	}
	return append(array, "\n]"...)
}
