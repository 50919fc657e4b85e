package bench

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/relay/relay/internal/record"
)

// A Result holds all that was measured. What is unknown is null in its JSON, never zero.
type Result struct {
	Format  int               `json:"format"`
	Machine Machine           `json:"machine"`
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

// A Row is one path in one mode.
type Row struct {
	Path     string `json:"path"`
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
	// BytesSent counts the bodies of one task's requests. TokensSent is the stub's estimate of them.
	BytesSent  int          `json:"bytes_sent,omitempty"`
	TokensSent int          `json:"tokens_sent,omitempty"`
	LOC        record.Lines `json:"loc"`
	Live       *LiveFigures `json:"live,omitempty"`
}

// A Floor is the task's round trips with a language's bare HTTP client.
type Floor struct {
	Language string `json:"language"`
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

func newResult(plan Plan, task string) *Result {
	r := &Result{
		Format: record.Format, Task: task, Warmup: plan.Warmup, Samples: plan.Samples, Rows: []Row{},
		Machine: Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPUs: runtime.NumCPU()},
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

func (r *Result) answered() error {
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.MedianUS != nil }) {
		return nil
	}
	return ErrNoAnswer
}

// compareRows sets each timed row against the first of its mode.
func (r *Result) compareRows() {
	baselines := map[bool]Row{}
	for i, row := range r.Rows {
		if row.MedianUS == nil {
			continue
		}
		if baseline, ok := baselines[row.Stream]; ok {
			r.Rows[i].VsBaseline = new(difference(baseline.Path, baseline.Timing, row.Timing))
		} else {
			baselines[row.Stream] = row
		}
	}
}
