package selfbench

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

const megabyte = 1e6

// A usage is what a command took: its CPU time with its children's, and the peak resident bytes of the largest.
type usage struct {
	exit          int
	seconds, peak float64
}

// printUsage runs a command and prints its usage. It is a process of its own,
// because a child's peak starts at its parent's, and the benchmarks hold large files.
func printUsage() error {
	command := exec.Command(os.Args[2], os.Args[3:]...)
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return err
	}
	state := command.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak <<= 10
	}
	fmt.Println(state.ExitCode(), (state.UserTime() + state.SystemTime()).Seconds(), peak)
	return nil
}

// usageOf runs relay with the collector's defaults. It must end with the given status.
func usageOf(b *testing.B, exit int, arguments ...string) (u usage) {
	command := exec.Command(self(b), append([]string{"usage", testenv.Relay(b)}, arguments...)...)
	command.Env = append(os.Environ(), "GOGC=", "GOMEMLIMIT=")
	output, err := command.Output()
	require.NoError(b, err)
	_, err = fmt.Sscan(string(output), &u.exit, &u.seconds, &u.peak)
	require.NoError(b, err)
	require.Equal(b, exit, u.exit, "relay %s", strings.Join(arguments, " "))
	return u
}

// A sized is a command on input of some size.
type sized struct {
	size      float64
	arguments []string
}

// compareSizes runs two commands in turn, and reports the CPU time that ten times the size takes: 10 is linear.
// What relay takes to start is left out, since it would make any growth look smaller.
// It returns the highest peak of each.
func compareSizes(b *testing.B, exit int, least, small, large sized) (smallPeak, largePeak float64) {
	var ratios, seconds []float64
	for range 5 {
		start := usageOf(b, exit, least.arguments...)
		one, ten := usageOf(b, exit, small.arguments...), usageOf(b, exit, large.arguments...)
		ratios = append(ratios, 10*(ten.seconds-start.seconds)/large.size/((one.seconds-start.seconds)/small.size))
		seconds, smallPeak, largePeak = append(seconds, ten.seconds), max(smallPeak, one.peak), max(largePeak, ten.peak)
	}
	report(b, median(ratios), "x-time")
	report(b, median(seconds), "cpu-s")
	return smallPeak, largePeak
}

func sizeOf(b testing.TB, file string) float64 {
	info, err := os.Stat(file)
	require.NoError(b, err)
	return float64(info.Size())
}

// BenchmarkReplay judges the client of each file, which must pass, and plays the file to the linked paths.
func BenchmarkReplay(b *testing.B) {
	flags := []string{"--fail-on", "loud"}
	for _, path := range []string{"handrolled", "hardened", "eino", "eino-react", "openai-go"} {
		flags = append(flags, "--path", path)
	}
	// A recording grows with the square of its turns, so 158 make a tenth of 500.
	turns := func(api string, pageSize int) func(*testing.B, int) string {
		return func(b *testing.B, tenths int) string {
			spoken, err := apis.Named(api)
			require.NoError(b, err)
			count := map[int]int{0: 2, 1: 158, 10: 500}[tenths]
			return writeRecording(b, talk{api: spoken, turns: count, promptSize: 100, pageSize: pageSize})
		}
	}
	archive := func(shape talk, scripts int) func(*testing.B, int) string {
		return func(b *testing.B, tenths int) string {
			if tenths == 0 {
				return writeHAR(b, 1000, talk{turns: 2}, 0)
			}
			return writeHAR(b, tenths*10*megabyte, shape, scripts)
		}
	}
	for _, c := range []struct {
		name  string
		write func(b *testing.B, tenths int) string
	}{
		{"turns", turns(spec.Chat, 200)},
		{"turns-short", turns(spec.Chat, 5)},
		{"turns-gemini", turns(spec.Gemini, 200)},
		{"otlp", filled("trace.json", talk{turns: 20, promptSize: 2000, pageSize: 2000}, otlpOf)},
		{"otlp-short", filled("trace.json", talk{turns: 3, promptSize: 100, pageSize: 200}, otlpOf)},
		{"langfuse", filled("export.jsonl", talk{turns: 20, promptSize: 2000, pageSize: 2000}, langfuseOf)},
		{"transcript", filled("session.jsonl", talk{turns: 20, promptSize: 200, pageSize: 2000}, transcriptOf)},
		{"har-web", archive(talk{turns: 5, promptSize: 100, pageSize: 200}, 1000)},
		{"har-model", archive(talk{turns: 20, promptSize: 2000, pageSize: 2000}, 0)},
		{"har-unrepeated", archive(talk{turns: 2, promptSize: 200, pageSize: 50_000}, 0)},
	} {
		b.Run(c.name, func(b *testing.B) {
			replay := func(tenths int) sized {
				file := c.write(b, tenths)
				return sized{sizeOf(b, file), append([]string{"replay", file}, flags...)}
			}
			small, large := replay(1), replay(10)
			smallPeak, largePeak := compareSizes(b, 0, replay(0), small, large)
			allowed := func(file sized) float64 { return 2*file.size + 100*megabyte }
			report(b, large.size/megabyte, "MB-file")
			report(b, largePeak/megabyte, "MB")
			report(b, max(smallPeak/allowed(small), largePeak/allowed(large)), "x-allowed")
		})
	}
}

// BenchmarkDiff compares results of 10,000 and of 100,000 cells, for the terminal and as Markdown.
func BenchmarkDiff(b *testing.B) {
	diff := func(cells int) sized {
		before, after := writeResults(b, cells)
		return sized{float64(cells), []string{"diff", before, after, "--markdown", after + ".md"}}
	}
	const gotWorse = 1
	compareSizes(b, gotWorse, diff(8), diff(10_000), diff(100_000))
}
