package host

import (
	"os"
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
	return os.NewFile(uintptr(fd), "stdout"), syscall.Dup2(2, 1)
}

func peakRSS() int64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		return 0
	}
	return usage.Maxrss
}
