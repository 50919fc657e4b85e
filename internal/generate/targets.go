package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
)

// A target bounds every figure in its measured text. There, {NAME UNIT} is a
// figure of a benchmark, and {NAME UNIT?} one that is only shown.
type target struct {
	what, goal, measured string
	holds                func(float64) bool
}

func atMost(limit float64) func(float64) bool  { return func(v float64) bool { return v <= limit } }
func atLeast(limit float64) func(float64) bool { return func(v float64) bool { return v >= limit } }

func tenfold(what, part string, most float64) target {
	const measured = "chunks: {Tenfold/P/chunks x-time}× time, {Tenfold/P/chunks x-memory}× memory; turns: " +
		"{Tenfold/P/turns x-time}×, {Tenfold/P/turns x-memory}×"
	return target{
		what + " at 10× the size", fmt.Sprintf("at most %g× for 10× the bytes", most),
		strings.ReplaceAll(measured, "/P/", "/"+part+"/"), atMost(most),
	}
}

// replaying returns the two targets of a sort of file.
func replaying(what, file string) []target {
	of := func(measured string) string { return strings.ReplaceAll(measured, "{", "{Replay/"+file+" ") }
	return []target{
		{
			"`replay` of " + what, "at most 1× of twice the file plus 100 MB",
			of("{x-allowed}× ({MB?} MB for {MB-file?} MB)"), atMost(1),
		},
		{"The same", "at most 12× the time for 10× the bytes", of("{x-time}× ({cpu-s?} s)"), atMost(12)},
	}
}

var targets = slices.Concat(targetsOfRuns,
	replaying("500 turns", "turns"),
	replaying("500 turns with short results", "turns-short"),
	replaying("500 turns on Gemini, whose calls have no ids", "turns-gemini"),
	replaying("a HAR that is mostly other traffic", "har-web"),
	replaying("a HAR of conversations of 20 turns", "har-model"),
	replaying("a HAR in which no text comes twice", "har-unrepeated"),
	replaying("an OpenTelemetry trace of conversations of 20 turns", "otlp"),
	replaying("an OpenTelemetry trace of short conversations", "otlp-short"),
	replaying("a Langfuse export", "langfuse"),
	replaying("a Claude Code transcript of one long session", "transcript"),
	[]target{{
		"`diff` of 100,000 cells", "at most 12× the time for 10× the cells", "{Diff x-time}× ({Diff cpu-s?} s)",
		atMost(12),
	}},
)

var targetsOfRuns = []target{
	{
		"`handrolled` against itself", "a difference in at most 2 of 40",
		"JSON {Self/json differences}, stream {Self/stream differences}", atMost(2),
	},
	{"`ai-sdk` against itself", "a difference in at most 2 of 40", "JSON {SelfOnNode differences}", atMost(2)},
	{
		"`handrolled` against itself slowed by 10%", "found in at least 36 of 40",
		"JSON {Slowed/json found}, stream {Slowed/stream found}", atLeast(36),
	},
	{
		"`hardened` against `handrolled`", "at most 1.25× the time",
		"JSON {Hardened/json x-handrolled}×, stream {Hardened/stream x-handrolled}×", atMost(1.25),
	},
	tenfold("The reply reader", "reader", 12), tenfold("The tap", "tap", 12), tenfold("The stub", "stub", 15),
	{
		"Stub throughput at 16 connections", "at least 0.7× a bare Go handler",
		"JSON {StubThroughput/json x-bare}× ({StubThroughput/json requests/s?}/s, " +
			"{StubThroughput/json x-aimock?}× aimock), " +
			"stream {StubThroughput/stream x-bare}× ({StubThroughput/stream requests/s?}/s, " +
			"{StubThroughput/stream x-aimock?}× aimock)", atLeast(0.7),
	},
	{
		"`relay stub` after a million requests", "at most 1.2× its memory after 10,000",
		"{StubMemory x-early}× ({StubMemory MB?} MB)", atMost(1.2),
	},
	{
		"The tap in front of the stub", "adds at most 1 bare round trip",
		"JSON {TapDelay/json trips-stub}, stream {TapDelay/stream trips-stub}", atMost(1),
	},
	{
		"The tap in front of a live provider", "adds at most 1.25 bare round trips",
		"JSON {TapDelay/json trips-live} ({TapDelay/json us-live?} µs), " +
			"stream {TapDelay/stream trips-live} ({TapDelay/stream us-live?} µs)", atMost(1.25),
	},
	{
		"`stub --record`, the last 100 of 2,000 exchanges of 50 KB", "at most 1.2× the first 100",
		"{Recording x-first}× ({Recording ms?} ms each)", atMost(1.2),
	},
	{"The same", "at most 2× a proxy that does not record", "{Recording x-unrecorded}×", atMost(2)},
	{
		"Chunks that the tap holds back, unless they [may begin a key](../../docs/commands.md#secrets)",
		"none of 1,000", "{TapHoldsBack chunks}", atMost(0),
	},
}

var (
	figureName = regexp.MustCompile(`\{[^}]+\}`)
	cpuSuffix  = regexp.MustCompile(`-\d+$`)
)

// readFigures takes the output of go test -bench, and returns each value under "NAME UNIT".
func readFigures(output string) map[string]float64 {
	figures := map[string]float64{}
	for reader := benchfmt.NewReader(strings.NewReader(output), "targets"); reader.Scan(); {
		result, ok := reader.Result().(*benchfmt.Result)
		if !ok {
			continue
		}
		name := cpuSuffix.ReplaceAllString(result.Name.String(), "")
		for _, value := range result.Values {
			if value.OrigUnit != "" {
				value.Value, value.Unit = value.OrigValue, value.OrigUnit
			}
			figures[name+" "+value.Unit] = value.Value
		}
	}
	return figures
}

func targetTable(figures map[string]float64) string {
	table := "| What | Target | Measured | Holds |\n|---|---|---|---|\n"
	for _, t := range targets {
		measured, verdict := t.fill(figures)
		table += fmt.Sprintf("| %s | %s | %s | %s |\n", t.what, t.goal, measured, verdict)
	}
	return table
}

func (t target) fill(figures map[string]float64) (measured, verdict string) {
	verdict = "yes"
	measured = figureName.ReplaceAllStringFunc(t.measured, func(braced string) string {
		name, onlyShown := strings.CutSuffix(strings.Trim(braced, "{}"), "?")
		value, known := figures[name]
		switch {
		case onlyShown:
		case known && !t.holds(value):
			verdict = "**no**"
		case !known && verdict == "yes":
			verdict = "not measured"
		}
		if !known {
			return "?"
		} else if value >= 100 {
			return fmt.Sprintf("%.0f", value)
		}
		return fmt.Sprintf("%.3g", value)
	})
	return measured, verdict
}
