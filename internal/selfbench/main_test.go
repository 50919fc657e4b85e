package selfbench

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// roles are what this binary can be besides the benchmarks, so that the things compared are all processes.
var roles = map[string]func() error{
	"plain": servePlainPath, "slowed": serveSlowedPath,
	"bare": serveBareProvider, "replaying": serveReplayingProvider, "usage": printUsage,
}

func TestMain(m *testing.M) {
	if len(os.Args) < 2 || roles[os.Args[1]] == nil {
		os.Exit(m.Run())
	}
	if err := roles[os.Args[1]](); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func self(b *testing.B) string {
	binary, err := os.Executable()
	require.NoError(b, err)
	return binary
}

func serveForever(handler http.HandlerFunc) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	return http.Serve(listener, handler)
}

var loopbackAddress = regexp.MustCompile(`http://(127\.0\.0\.1:\d+)`)

// startServer runs a command until the benchmark ends, and returns the address that it prints.
func startServer(b *testing.B, words ...string) (address string, pid int) {
	command := exec.Command(words[0], words[1:]...)
	stdout, err := command.StdoutPipe()
	require.NoError(b, err)
	command.Stderr = os.Stderr
	require.NoError(b, command.Start())
	b.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if found := loopbackAddress.FindStringSubmatch(lines.Text()); found != nil {
			return found[1], command.Process.Pid
		}
	}
	b.Fatalf("%s printed no address", strings.Join(words, " "))
	return "", 0
}

func inBothModes(b *testing.B, run func(b *testing.B, stream bool)) {
	b.Run("json", func(b *testing.B) { run(b, false) })
	b.Run("stream", func(b *testing.B) { run(b, true) })
}

// report hides the time of the whole benchmark, which means nothing.
func report(b *testing.B, value float64, unit string) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
