package host

import (
	"sync"
	"time"
)

// A stopwatch gives each moment to the model if it is awaited, else to the tools if one is open.
type stopwatch struct {
	mu            sync.Mutex
	since         time.Time
	models, tools int
	ns            Nanoseconds
}

func (s *stopwatch) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.since = time.Now()
}

// endSetup books all time so far as set-up. That is never 0, which would say that there was none.
func (s *stopwatch) endSetup() {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	s.since, s.ns = now, Nanoseconds{Setup: max(1, s.ns.Total+int64(now.Sub(s.since)))}
}

func (s *stopwatch) shift(models, tools int) Nanoseconds {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	passed := int64(now.Sub(s.since))
	s.ns.Total += passed
	if s.models > 0 {
		s.ns.Model += passed
	} else if s.tools > 0 {
		s.ns.Tools += passed
	}
	s.since, s.models, s.tools = now, s.models+models, s.tools+tools
	return s.ns
}

func (s *stopwatch) read() Nanoseconds { return s.shift(0, 0) }
