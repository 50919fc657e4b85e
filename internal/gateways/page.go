package gateways

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/relay/relay/internal/base/safe"
	"github.com/relay/relay/internal/base/slice"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/show/doc"
)

// Page reports the results of some gateways.
func Page(all []*Gateway) (d doc.Doc) {
	d.Heading(1, doc.Bold, "Gateways")
	d.Line(doc.Span{Text: "Each pair of APIs was given every scored scenario that its provider has, in both modes, by"},
		doc.Span{Text: "relay grade --gateway.", Link: "../gateways.md"})
	d.Text(doc.Plain, 0, "Ordinary cells are those of everyday requests to a provider that works normally. "+
		"The rest hold faults, rarer replies, and the dialects of other providers than the gateway was told of. "+
		"One defect can fail many cells, and the gateways serve different pairs, so the counts are no ranking. "+
		"Every silent cell, and each ordinary request that the provider refused, is traced to a cause. "+
		"The causes are model-labelled, from the source and the bytes.")
	for _, g := range all {
		d.Heading(2, doc.Bold, g.Title+" "+g.Results.Version)
		d.Text(doc.Plain, 0, "Played on "+g.Results.Date+". "+g.Note)
		d.Table(g.scores())
		g.addSkips(&d)
		d.Text(doc.Plain, 0, "To repeat a cell, start the gateway, and run the cause's command in another terminal:")
		d.Code(0, fmt.Sprintf("%s && %s %s http://%s", g.File("install.sh"), g.File("start.sh"), examplePort,
			exampleStub))
		causes := slices.Clone(g.Causes)
		slices.SortStableFunc(causes, func(a, b Cause) int {
			ofA, ofB := g.CellsOf(a), g.CellsOf(b)
			return cmp.Or(count(ofB, isOrdinary)-count(ofA, isOrdinary), len(ofB)-len(ofA))
		})
		for _, cause := range causes {
			g.addCause(&d, cause)
		}
	}
	return d
}

const examplePort, exampleStub = "4000", "127.0.0.1:8099"

func count(cells []Cell, is func(Cell) bool) int { return len(slice.Keep(cells, is)) }

func isOrdinary(c Cell) bool { return c.Ordinary }

func (g *Gateway) scores() doc.Table {
	table := doc.Table{Head: []string{
		"client", "provider", "model", "cells", "pass", "loud", "silent", "of them ordinary", "skip",
	}}
	for _, route := range g.Routes {
		cells := slice.Keep(g.Results.Cells, func(c Cell) bool { return c.Pair == route.Pair })
		with := func(verdicts ...record.Verdict) []Cell {
			return slice.Keep(cells, func(c Cell) bool { return slices.Contains(verdicts, c.Verdict) })
		}
		played, silent := g.Results.Played[route.String()], with(record.Silent, record.Hang)
		row := []string{route.Client, route.Provider, route.Model}
		for _, n := range []int{
			played, played - len(cells), len(with(record.Loud)), len(silent), count(silent, isOrdinary),
			len(with(record.Skip)),
		} {
			row = append(row, fmt.Sprint(n))
		}
		table.Add(row...)
	}
	return table
}

func (g *Gateway) addSkips(d *doc.Doc) {
	skips := slice.Keep(g.Results.Cells, func(c Cell) bool { return c.Verdict == record.Skip })
	for _, reason := range distinct(skips, func(c Cell) string { return c.Reason }) {
		d.Item(0, doc.Span{Text: fmt.Sprintf("%d skipped: %s.",
			count(skips, func(c Cell) bool { return c.Reason == reason }), reason)})
	}
}

func distinct(cells []Cell, key func(Cell) string) (keys []string) {
	for _, c := range cells {
		keys = append(keys, key(c))
	}
	return slice.Distinct(keys)
}

func (g *Gateway) addCause(d *doc.Doc, cause Cause) {
	cells := g.CellsOf(cause)
	d.Heading(3, doc.Bold, cause.Title)
	d.Line(doc.Span{Text: cause.Where, Style: doc.Mono}, doc.Span{Text: cause.Why})
	if cause.Avoid != "" {
		d.Text(doc.Plain, 0, "To avoid it: "+cause.Avoid)
	}
	names := distinct(cells, func(c Cell) string { return c.Scenario })
	if most := 6; len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	d.Item(0, doc.Span{Text: fmt.Sprintf("%s, %d of them ordinary: %s",
		safe.Count(len(cells), "cell"), count(cells, isOrdinary), strings.Join(names, ", "))})
	pairs := distinct(cells, func(c Cell) string { return c.Pair.String() })
	d.Item(0, doc.Span{Text: "Pairs: " + strings.Join(pairs, ", ")})
	if c, found := g.Example(cause); found {
		d.Code(0, g.again(c))
	}
}

// Example returns the plainest cell that has a cause.
func (g *Gateway) Example(cause Cause) (Cell, bool) {
	own := slice.Keep(g.CellsOf(cause), func(c Cell) bool {
		return slices.ContainsFunc(cause.Cells, func(s Selector) bool { return s.Picks(c) })
	})
	return slice.First(append(slice.Keep(own, isOrdinary), own...)), len(own) > 0
}

// RouteOf returns the route of one of the gateway's pairs.
func (g *Gateway) RouteOf(pair Pair) Route {
	return slice.First(slice.Keep(g.Routes, func(r Route) bool { return r.Pair == pair }))
}

func (g *Gateway) again(c Cell) string {
	route := g.RouteOf(c.Pair)
	words := []string{
		"relay", "grade", "--listen", exampleStub, "--gateway", "http://127.0.0.1:" + examplePort + route.Base,
		"--api", c.Client, "--model", route.Model, fmt.Sprint("--stream=", c.Stream), "--scenario", c.Scenario,
	}
	for _, header := range route.headersFor(exampleStub) {
		words = append(words, "--header", header)
	}
	return "RELAY_API_KEY=" + g.Key + " " + safe.Command(words...)
}
