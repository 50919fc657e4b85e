//go:build !linux && !darwin

package host

import "os"

// takeStdout returns the real stdout, and sends later uses of os.Stdout to stderr.
func takeStdout() (*os.File, error) {
	out := os.Stdout
	os.Stdout = os.Stderr
	return out, nil
}

func peakRSS() int64 { return 0 }
