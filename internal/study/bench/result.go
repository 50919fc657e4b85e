package bench

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A Result holds all that was measured. What is unknown is null in its JSON, never zero.
type Result struct {
	Format  int     `json:"format"`
	Date    string  `json:"date"` // the day on which it was measured, in UTC
	Machine Machine `json:"machine"`
	// API is empty in the joined result of several.
	API     string            `json:"api,omitempty"`
	Task    string            `json:"task"`
	Warmup  int               `json:"warmup"`
	Samples int               `json:"samples"`
	Paths   []record.PathInfo `json:"paths"`
	Missing []record.PathInfo `json:"missing,omitempty"`
	Rows    []Row             `json:"rows"`
	Floors  []Floor           `json:"floors,omitempty"`
	// BudgetMS is the time that each growth series was given.
	BudgetMS   int64       `json:"growth_budget_ms,omitempty"`
	Growth     []Series    `json:"growth,omitempty"`
	Footprints []Footprint `json:"footprints,omitempty"`
	Live       *LiveTotals `json:"live,omitempty"`
}

// Results holds the result of each API, and all of them joined, which is their JSON.
type Results struct {
	*Result
	ByAPI []*Result `json:"-"`
}

// A Row is one path in one mode.
type Row struct {
	Path     string `json:"path"`
	API      string `json:"api"`
	Stream   bool   `json:"stream"`
	Language string `json:"language"`
	Timing
	// NotComparable says why the row has no time.
	NotComparable string `json:"not_comparable,omitempty"`
	// VsFloor is the median over that of the language's floor, and FloorDiffers whether that passes the test.
	VsFloor      *float64 `json:"vs_floor"`
	FloorDiffers bool     `json:"floor_differs"`
	// VsBaseline compares the row with the first one in its mode, which has none.
	VsBaseline *Difference `json:"vs_baseline"`
	// VsPlain compares it with the plain loop of its own language, if that was timed too.
	VsPlain *Difference `json:"vs_plain"`
	// BytesSent counts the bodies of one task's requests. TokensSent is the stub's estimate of them.
	BytesSent  int          `json:"bytes_sent,omitempty"`
	TokensSent int          `json:"tokens_sent,omitempty"`
	LOC        record.Lines `json:"loc"`
	Live       *LiveFigures `json:"live,omitempty"`
}

// A Floor is the task's round trips with a language's bare HTTP client.
type Floor struct {
	Language string `json:"language"`
	API      string `json:"api"`
	Stream   bool   `json:"stream"`
	Timing
}

// A Machine is where the figures were taken.
type Machine struct {
	OS   string `json:"os"`
	Arch string `json:"arch"`
	CPU  string `json:"cpu,omitempty"`
	CPUs int    `json:"cpus"`
	// Load is the one-minute load average at the start, where the system tells it.
	Load string `json:"load,omitempty"`
}

func (m Machine) String() string {
	text := fmt.Sprintf("%s/%s, %d CPUs", m.OS, m.Arch, m.CPUs)
	if m.CPU != "" {
		text += " (" + m.CPU + ")"
	}
	if m.Load != "" {
		text += ", with a load average of " + m.Load + " at the start"
	}
	return text
}

var cpuModel = regexp.MustCompile(`model name\s*:\s*(.+)`)

func newResult(plan Plan, api wire.API, task string) *Result {
	r := &Result{
		Format: record.Format, API: api.Info().Name, Task: task, Warmup: plan.Warmup, Samples: plan.Samples,
		Rows: []Row{}, Machine: Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPUs: runtime.NumCPU()},
		Date: time.Now().UTC().Format(time.DateOnly),
	}
	described, _ := os.ReadFile("/proc/cpuinfo") // elsewhere, the CPU goes unnamed
	if model := cpuModel.FindSubmatch(described); model != nil {
		r.Machine.CPU = string(model[1])
	}
	load, _ := os.ReadFile("/proc/loadavg")
	r.Machine.Load, _, _ = strings.Cut(string(load), " ")
	for _, path := range plan.Paths {
		r.Paths = append(r.Paths, path.Info())
	}
	return r
}

// join returns the result of several APIs, or that of the only one.
func join(parts []*Result) *Result {
	if len(parts) == 1 {
		return parts[0]
	}
	first := parts[0]
	whole := &Result{
		Format: first.Format, Machine: first.Machine, Task: first.Task, Warmup: first.Warmup, Samples: first.Samples,
		BudgetMS: first.BudgetMS, Date: first.Date,
	}
	for _, part := range parts {
		whole.Rows, whole.Floors = append(whole.Rows, part.Rows...), append(whole.Floors, part.Floors...)
		whole.Growth = append(whole.Growth, part.Growth...)
		whole.Footprints = append(whole.Footprints, part.Footprints...)
		for _, info := range part.Paths {
			if !slices.ContainsFunc(whole.Paths, func(known record.PathInfo) bool { return known.Name == info.Name }) {
				whole.Paths = append(whole.Paths, info)
			}
		}
		if live := part.Live; live != nil {
			whole.Live = cmp.Or(whole.Live, &LiveTotals{
				Provider: live.Provider, Model: live.Model, Prices: live.Prices,
			})
			whole.Live.add(live.Requests, live.Usage)
		}
	}
	return whole
}

func (r *Result) answered() error {
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.MedianUS != nil }) {
		return nil
	}
	return ErrNoAnswer
}

// Plain reports whether the row is that of its language's plain loop, which is Path A there.
func (row Row) Plain() bool {
	return row.Path == plainLoop || strings.HasPrefix(row.Path, plainLoop+"-")
}

const plainLoop = "handrolled"

// PlainFor returns the row of the plain loop in another row's language and mode, or nil.
func (r *Result) PlainFor(row Row) *Row {
	for i, other := range r.Rows {
		if other.Plain() && other.Language == row.Language && other.Stream == row.Stream {
			return &r.Rows[i]
		}
	}
	return nil
}

// compareRows sets each timed row against the first of its mode, and against its language's plain loop.
func (r *Result) compareRows() {
	baselines := map[bool]Row{}
	for i, row := range r.Rows {
		if row.MedianUS == nil {
			continue
		}
		if plain := r.PlainFor(row); plain != nil && plain.MedianUS != nil && !row.Plain() {
			r.Rows[i].VsPlain = new(difference(plain.Path, plain.Timing, row.Timing))
		}
		if baseline, ok := baselines[row.Stream]; ok {
			r.Rows[i].VsBaseline = new(difference(baseline.Path, baseline.Timing, row.Timing))
		} else {
			baselines[row.Stream] = row
		}
	}
}
