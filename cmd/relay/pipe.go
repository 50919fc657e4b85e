package main

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/term"
)

// A pipe drops what is written after its reader has gone, as head does.
// That changes neither the files nor the exit status.
type pipe struct{ io.Writer }

func (p pipe) Write(data []byte) (int, error) {
	n, err := p.Writer.Write(data)
	if errors.Is(err, syscall.EPIPE) {
		return len(data), nil
	}
	return n, err
}

func outlastingReader(stdout *os.File) io.Writer {
	if term.IsTerminal(int(stdout.Fd())) {
		return stdout // reports ask it for its width
	}
	return pipe{stdout}
}
