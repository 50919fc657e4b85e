package host

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

// takeStdout returns the real stdout and points its descriptor at stderr, which
// also redirects a logger that took os.Stdout before main began.
func takeStdout() (*os.File, error) {
	fd, err := syscall.Dup(1)
	if err != nil {
		return nil, err
	}
	syscall.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "stdout"), syscall.Dup3(2, 1, 0)
}

// peakRSS avoids getrusage, whose figure on Linux starts at the parent's.
func peakRSS() int64 {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return 0
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kB int64
	if _, err := fmt.Sscan(rest, &kB); err != nil {
		return 0
	}
	return kB << 10
}
