package gateways

import (
	"io/fs"
	"slices"

	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/wire"
)

// A Cause is a defect at one place in a gateway's source. Its yaml tags are the keys of a file in causes/.
type Cause struct {
	Title string `yaml:"title"`
	// Where is a file under the gateway's Source, as "FILE:LINES" or "FILE, at TEXT".
	Where string `yaml:"where"`
	Why   string `yaml:"why"`
	// Avoid, if set, is a documented setting that was seen to avoid it.
	Avoid string     `yaml:"avoid"`
	Cells []Selector `yaml:"cells"`
}

// A Selector picks cells. What it leaves out, but for Scenarios, may be anything.
type Selector struct {
	Clients   []string    `yaml:"clients" oneof:"API"`
	Providers []string    `yaml:"providers" oneof:"API"`
	Scenarios []string    `yaml:"scenarios" oneof:"scenario"`
	Mode      wire.Mode   `yaml:"mode" oneof:"mode"`
	Code      record.Code `yaml:"code" oneof:"code"`
}

// Picks reports whether a cell that needs a cause is among the selected ones.
func (s Selector) Picks(c Cell) bool {
	return c.NeedsCause() && slices.Contains(s.Scenarios, c.Scenario) && s.Mode.Allows(c.Stream) &&
		(s.Clients == nil || slices.Contains(s.Clients, c.Client)) &&
		(s.Providers == nil || slices.Contains(s.Providers, c.Provider)) &&
		(s.Code == "" || slices.Contains(c.Codes, s.Code))
}

// NeedsCause reports whether a cell would fail a gate.
func (c Cell) NeedsCause() bool { return c.Refused || c.Verdict.Failed() && c.Verdict != record.Loud }

// Explains reports whether a cell has the cause, or inherits it from the cell of its control.
func (c Cause) Explains(cell Cell) bool {
	control := cell
	control.Scenario = cell.Inherited
	return slices.ContainsFunc(c.Cells, func(s Selector) bool { return s.Picks(cell) || s.Picks(control) })
}

// CellsOf returns the gateway's cells that have a cause.
func (g *Gateway) CellsOf(cause Cause) []Cell { return slice.Keep(g.Results.Cells, cause.Explains) }

// Untraced returns the cells that need a cause, and have none.
func (g *Gateway) Untraced() []Cell {
	return slice.Keep(g.Results.Cells, func(cell Cell) bool {
		return cell.NeedsCause() && !slices.ContainsFunc(g.Causes, func(c Cause) bool { return c.Explains(cell) })
	})
}

func (g *Gateway) readCauses(root fs.FS) error {
	files, _ := fs.Glob(root, g.File("causes/*.yaml")) // the pattern is valid
	for _, file := range files {
		var held struct {
			Causes []Cause `yaml:"causes"`
		}
		if err := decode(root, file, &held); err != nil {
			return err
		}
		g.Causes = append(g.Causes, held.Causes...)
	}
	return nil
}
