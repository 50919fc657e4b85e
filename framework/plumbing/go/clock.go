package plumbing

import (
	"sync"
	"time"
)

type times struct {
	Total time.Duration `json:"total"`
	Model time.Duration `json:"model"`
	Tools time.Duration `json:"tools"`
	Setup time.Duration `json:"setup"`
}

// A clock gives each instant to the model if it is awaited, or else to the
// tools if one is open. So overlapping spans count once.
type clock struct {
	mu           sync.Mutex
	model, tools int // open spans
	began, last  time.Time
	spent        times
}

// span opens a span on c.model or c.tools.
func (c *clock) span(open *int) (end func()) {
	c.add(open, 1)
	return func() { c.add(open, -1) }
}

func (c *clock) add(open *int, n int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	*open += n
}

func (c *clock) advance() {
	now := time.Now()
	if c.model > 0 {
		c.spent.Model += now.Sub(c.last)
	} else if c.tools > 0 {
		c.spent.Tools += now.Sub(c.last)
	}
	c.last = now
}

func (c *clock) start() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	c.began, c.spent = c.last, times{}
}

// endSetup books all time so far as set-up. That is never 0, which would say that there was none.
func (c *clock) endSetup() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	c.began, c.spent = c.last, times{Setup: max(1, c.last.Sub(c.began))}
}

func (c *clock) read() times {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.advance()
	c.spent.Total = c.last.Sub(c.began)
	return c.spent
}
