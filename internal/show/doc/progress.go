package doc

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/relay/relay/internal/base/safe"
)

// A Progress shows how far a job is: on one line in a terminal, and a line
// every few seconds in a pipe. It is safe for concurrent use.
type Progress struct {
	mu       sync.Mutex
	out      io.Writer
	terminal bool
	shown    time.Time
}

// NewProgress returns a Progress that writes to out, which should be stderr.
func NewProgress(out io.Writer) *Progress {
	file, ok := out.(*os.File)
	return &Progress{out: out, terminal: ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
}

// Showf replaces what is shown, unless that was only just shown.
func (p *Progress) Showf(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	pause, layout := 5*time.Second, "%s\n"
	if p.terminal {
		pause, layout = 100*time.Millisecond, "\r%.78s\x1b[K"
	}
	if time.Since(p.shown) >= pause {
		p.shown = time.Now()
		_, _ = fmt.Fprintf(p.out, layout, safe.Line(fmt.Sprintf(format, args...)))
	}
}

// Done clears the line.
func (p *Progress) Done() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal && !p.shown.IsZero() {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
	}
}
