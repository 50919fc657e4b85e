package diff_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"gotest.tools/v3/fs"

	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/study/diff"
)

type object = map[string]any

func cell(name string, verdict record.Verdict, codes ...record.Code) record.Cell {
	c := record.Cell{Scenario: name, Class: "dialect", Path: "mine", API: "chat", Verdict: verdict}
	for _, code := range codes {
		c.Findings = append(c.Findings, record.Finding{Code: code})
	}
	return c
}

func matrixOf(cells ...record.Cell) object {
	return object{"format": 1, "scores": []any{}, "cells": cells}
}

func compare(t *testing.T, before, after any) (*diff.Result, error) {
	file := func(result any) string {
		data, err := json.Marshal(result)
		require.NoError(t, err)
		return fs.NewFile(t, "result", fs.WithBytes(data)).Path()
	}
	return diff.Files(file(before), file(after))
}

func TestEachChangeOfVerdictHasItsKind(t *testing.T) {
	for change, want := range map[[2]record.Verdict]diff.Kind{
		{record.Pass, record.Loud}:    diff.Broken,
		{record.Pass, record.Skip}:    diff.Broken,
		{record.Skip, record.Silent}:  diff.Broken,
		{record.Silent, record.Crash}: diff.Broken,
		{record.Silent, record.Pass}:  diff.Fixed,
		{record.Silent, record.Loud}:  diff.Changed,
		{record.Silent, record.Skip}:  diff.Changed,
		{record.Skip, record.Pass}:    diff.Changed,
	} {
		result, err := compare(t, matrixOf(cell("a", change[0])), matrixOf(cell("a", change[1])))
		require.NoError(t, err)
		require.Len(t, result.Changes, 1, change)
		assert.Equal(t, want, result.Changes[0].Kind, change)
		assert.Equal(t, want == diff.Broken, result.Failures() == 1, change)
	}
}

func TestCodesAndOneSidedCellsCountButAnAdvisoryCellFailsNothing(t *testing.T) {
	advisory := cell("advisory", record.Silent)
	advisory.Class = scenario.Advisory
	result, err := compare(t,
		matrixOf(cell("same", record.Pass), cell("codes", record.Loud, record.GaveUp), cell("gone", record.Pass),
			cell("advisory", record.Pass)),
		matrixOf(cell("same", record.Pass), cell("codes", record.Loud, record.LostCall),
			cell("new", record.Pass), advisory))
	require.NoError(t, err)
	kinds := map[string]diff.Kind{}
	for _, change := range result.Changes {
		kinds[change.Scenario] = change.Kind
	}
	assert.Equal(t, map[string]diff.Kind{
		"codes": diff.Changed, "gone": diff.Removed, "new": diff.Added, "advisory": diff.Broken,
	}, kinds)
	assert.Equal(t, []int{1, 0}, []int{result.Unchanged, result.Failures()})
}

func TestAPathThatNoLongerRunsIsBroken(t *testing.T) {
	other := cell("a", record.Pass)
	other.Path = "other"
	after := matrixOf(other)
	after["missing"] = []record.PathInfo{{Name: "mine", Fix: "mine is stale"}}
	result, err := compare(t, matrixOf(cell("a", record.Pass), other), after)
	require.NoError(t, err)
	require.Equal(t, 1, result.Failures())
	assert.Equal(t, "mine is stale", result.Changes[0].Reason)
}

func TestTwoGradesMatchWhateverTheCommand(t *testing.T) {
	moved := cell("a", record.Pass)
	moved.Path = "python new.py"
	result, err := compare(t,
		object{"format": 1, "agent": "python old.py", "cells": []record.Cell{cell("a", record.Silent)}},
		object{"format": 1, "agent": "python new.py", "cells": []record.Cell{moved}})
	require.NoError(t, err)
	assert.Equal(t, diff.Fixed, result.Changes[0].Kind)
	assert.Equal(t, []diff.Version{
		{Path: "python new.py", Part: "command", Before: "python old.py", After: "python new.py"},
	}, result.Versions)
}

func TestAResultThatPowerShellSavedIsRead(t *testing.T) {
	plain, err := json.Marshal(matrixOf(cell("a", record.Pass)))
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(plain)
	require.NoError(t, err)
	result, err := diff.Files(fs.NewFile(t, "marked", fs.WithContent("\uFEFF"+string(plain))).Path(),
		fs.NewFile(t, "wide", fs.WithBytes(wide)).Path())
	require.NoError(t, err)
	assert.Equal(t, 1, result.Unchanged)
}

func TestWhatCannotBeComparedIsRefused(t *testing.T) {
	good := cell("a", record.Pass)
	for want, after := range map[string]any{
		"is no result of matrix or grade": object{"format": 1, "runs": []any{}},
		"use a newer relay":               object{"format": 99},
		"has no cells":                    matrixOf(),
		"is damaged":                      matrixOf(cell("a", "fine")),
		"twice":                           matrixOf(good, good),
		"no cell in common":               matrixOf(cell("b", record.Pass)),
		"two results of one command":      object{"format": 1, "agent": "x", "cells": []record.Cell{good}},
	} {
		_, err := compare(t, matrixOf(good), after)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheWorstChangeIsNewAndFailsTheGateIfAnyDoes(t *testing.T) {
	silent := func(name string, code record.Code) record.Cell {
		c := cell(name, record.Silent, code)
		c.Findings[0].Verdict = record.Silent
		return c
	}
	advisory := silent("advisory", record.RanUnapproved)
	advisory.Class = scenario.Advisory
	old := silent("old", record.RanUnapproved)
	after := []record.Cell{
		advisory, cell("skipped", record.Skip), silent("usage", record.WrongUsage), silent("call", record.LostCall),
	}
	for count := range len(after) + 1 {
		before := []record.Cell{old}
		for _, c := range after[:count] {
			before = append(before, cell(c.Scenario, record.Pass))
		}
		r, err := compare(t, matrixOf(before...), matrixOf(append([]record.Cell{old}, after[:count]...)...))
		require.NoError(t, err)
		worst, _ := r.Worst()
		assert.Equal(t, []string{"", "advisory", "skipped", "usage", "call"}[count], worst.Scenario)
	}
}
