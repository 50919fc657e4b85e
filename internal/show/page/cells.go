package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
	"github.com/relay/relay/internal/show/report"
	"github.com/relay/relay/internal/study/matrix"
)

// A cellStore holds what the cells open to.
// They repeat one another, so each distinct part is stored once, and has a number.
// The lists are by column, and the maps by a cell's place in its column.
type cellStore struct {
	reports  storedReports
	wires    storedWires
	sections map[report.Section]int
	pieces   map[string]int
}

type storedReports struct {
	Sections []section            `json:"sections"`
	Cells    []map[int]cellReport `json:"cells"`
}

type storedWires struct {
	Pieces []string             `json:"pieces"`
	Cells  []map[int][]wireBody `json:"cells"`
}

type section struct {
	Tone  string `json:"tone,omitempty"`
	Title string `json:"title"`
	Text  string `json:"text,omitempty"`
	Code  string `json:"code,omitempty"`
	// Markdown is the section in a bug report.
	Markdown string `json:"markdown"`
}

type cellReport struct {
	// Heading opens the bug report, in Markdown.
	Heading string `json:"heading"`
	// Sections starts with the summary, which has no title.
	Sections []int  `json:"sections"`
	Again    string `json:"again,omitempty"`
}

// A wireBody lists the numbers of pieces: its title, its note, and then those of its text.
type wireBody []int

func newCellStore() *cellStore {
	return &cellStore{sections: map[report.Section]int{}, pieces: map[string]int{}}
}

func (s *cellStore) addColumn() {
	s.reports.Cells = append(s.reports.Cells, map[int]cellReport{})
	s.wires.Cells = append(s.wires.Cells, map[int][]wireBody{})
}

var tones = map[doc.Style]string{doc.Warn: "loud", doc.Danger: "silent"}

// seams marks where bodies tend to part: at a request's field or message, and at an event.
// No body holds the marker, which is escaped.
var seams = strings.NewReplacer("\n  \"", "\x00\n  \"", "\n    {\n", "\x00\n    {\n", "\n\ndata:", "\x00\n\ndata:",
	"\n\nevent:", "\x00\n\nevent:")

// add stores a cell of the last column.
func (s *cellStore) add(place int, result *matrix.Result, c record.Cell) {
	column := len(s.reports.Cells) - 1
	var heading doc.Doc
	heading.Heading(1, doc.Bold, report.Title(c))
	made := cellReport{Heading: heading.Markdown(1), Again: safe.Visible(c.Again)}
	summary := report.Section{Text: report.Summary(c.Verdict, c.Findings)}
	for _, part := range slices.Insert(report.Sections(result, c), 0, summary) {
		if _, known := s.sections[part]; !known {
			s.sections[part] = len(s.reports.Sections)
			s.reports.Sections = append(s.reports.Sections, section{
				tones[part.Style], safe.Visible(part.Title), safe.Visible(part.Text), safe.Visible(part.Code),
				part.Doc().Markdown(1),
			})
		}
		made.Sections = append(made.Sections, s.sections[part])
	}
	s.reports.Cells[column][place] = made
	for _, b := range Bodies(c.Run) {
		var numbers wireBody
		for piece := range strings.SplitSeq(b.Title+"\x00"+b.Note+"\x00"+seams.Replace(b.Text), "\x00") {
			if _, known := s.pieces[piece]; !known {
				s.pieces[piece] = len(s.wires.Pieces)
				s.wires.Pieces = append(s.wires.Pieces, piece)
			}
			numbers = append(numbers, s.pieces[piece])
		}
		s.wires.Cells[column][place] = append(s.wires.Cells[column][place], numbers)
	}
}

// Bodies returns the wire of a cell's run, which may be nil.
func Bodies(run *record.Run) (bodies []Body) {
	if run == nil {
		return nil
	} else if run.Output != nil {
		bodies = []Body{
			newBody("stdout", run.Output.Stdout, cellBodyLimit), newBody("stderr", run.Output.Stderr, cellBodyLimit),
		}
	}
	turn := 0
	for _, exchange := range run.Wire {
		at := len(bodies) - 1 // what a gateway asks comes between its client's request and reply
		if exchange.Side != record.ProviderSide {
			turn, at = turn+1, len(bodies)
		}
		bodies = slices.Insert(bodies, at, exchangeBodies(report.TurnName(*run, turn), exchange, cellBodyLimit)...)
	}
	for i := range bodies {
		bodies[i].Text = safe.Visible(bodies[i].Text)
	}
	return bodies
}

// A blob is JSON inside a page. One that is Packed is gzipped, and then a string in base64.
type blob struct {
	Text   template.JS
	Packed bool
}

// plainBlob relies on encoding/json's escaping of <, so that no text can end the element.
func plainBlob(value any) blob {
	data, _ := json.Marshal(value) // text and numbers always encode
	return blob{Text: template.JS(data)}
}

// packFrom is the size from which a smaller file is worth more than one that can be searched as text.
const packFrom = 512 << 10

func packedBlob(value any) blob {
	plain := plainBlob(value)
	if len(plain.Text) < packFrom {
		return plain
	}
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(plain.Text)) // a buffer takes all
	_ = zipper.Close()
	return blob{template.JS(`"` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `"`), true}
}
