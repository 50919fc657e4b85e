package stub

import (
	"bytes"
	"context"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

// render returns the body, and where each write of it ends.
func (d *draft) render() (body []byte, ends []int) {
	e := encoder{ascii: d.ASCII}
	if d.KeyOrder != 0 {
		e.shuffle = rand.New(rand.NewPCG(uint64(d.KeyOrder), 0))
	}
	body = append(make([]byte, 0, 512+224*len(d.events)), d.lead...)
	switch {
	case d.raw != nil:
		body = append(body, *d.raw...)
	case !d.streamed():
		body = e.object(body, *d.events[0])
	default:
		ends = make([]int, 0, len(d.events)+1)
		for _, event := range d.events {
			body = append(append(body, d.between...), d.prefix...)
			start := len(body)
			body = e.object(body, *event)
			if d.multiline {
				rest := bytes.Clone(body[start+1:])
				body = append(append(body[:start+1], d.eol+d.prefix...), rest...)
			}
			body = append(append(body, d.eol...), d.eol...)
			ends = append(ends, len(body))
		}
		body = append(body, d.trailer...)
		if d.done {
			body = append(body, d.prefix+"[DONE]"+d.eol+d.eol...)
		}
	}
	if d.splits() {
		ends = ends[:0]
		for i := 1; i < len(body); i++ {
			if d.Bytes > 0 && i%d.Bytes == 0 || d.splitAt != nil && d.splitAt(body, i) {
				ends = append(ends, i)
			}
		}
	}
	return body, append(ends, len(body))
}

func (d *draft) splits() bool { return d.Bytes > 0 || d.splitAt != nil }

// Writes in quick succession arrive as one read, so the first few splits pause.
const (
	splitPause   = 2 * time.Millisecond
	pausedSplits = 16
)

// send writes the reply. It calls stalled, if not nil, once nothing more will come.
func (d *draft) send(ctx context.Context, w http.ResponseWriter, stalled func()) {
	if d.ending != startNever {
		d.write(w)
	}
	switch d.ending {
	case endByReset:
		panic(http.ErrAbortHandler)
	case endNever, startNever:
		if stalled != nil {
			stalled()
		}
		<-ctx.Done()
		panic(http.ErrAbortHandler)
	}
}

func (d *draft) write(w http.ResponseWriter) {
	body, ends := d.render()
	w.Header().Set("Content-Type", d.contentType)
	for name, value := range d.header {
		w.Header().Set(name, value)
	}
	atOnce := len(ends) == 1 && d.ending == endCleanly
	if atOnce {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	}
	w.WriteHeader(d.status)
	flusher, start := http.NewResponseController(w), 0
	for i, end := range ends {
		if _, err := w.Write(body[start:end]); err != nil || atOnce || flusher.Flush() != nil {
			return
		}
		if start = end; d.splits() && i < pausedSplits && end < len(body) {
			time.Sleep(splitPause)
		}
	}
}
