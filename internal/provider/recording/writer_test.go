package recording

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

func numbered(n int, api wire.API) Exchange {
	return Exchange{API: api, Request: fmt.Sprint("request ", n), Status: 200, Reply: "Grüß\n"}
}

func newWriter(t *testing.T) *Writer {
	w, err := Open(filepath.Join(t.TempDir(), "traffic.json"), "a provider")
	require.NoError(t, err)
	return w
}

// written adds exchanges, and returns the file as it is after each.
func written(t *testing.T, w *Writer, first int, exchanges ...Exchange) (states [][]byte) {
	for i, e := range exchanges {
		saved, err := w.Add(first+i, e)
		require.NoError(t, err)
		data, err := os.ReadFile(w.Name)
		require.NoError(t, err)
		var top struct{ Exchanges []any }
		require.NoError(t, json.Unmarshal(data, &top), "the file is JSON after each exchange")
		require.Len(t, top.Exchanges, saved)
		states = append(states, data)
	}
	return states
}

func TestAKillInTheMiddleOfAWriteLosesOnlyThatExchange(t *testing.T) {
	w := newWriter(t)
	all := []Exchange{numbered(1, apis.Default), numbered(2, apis.Default)}
	states := written(t, w, 1, all...)
	require.NoError(t, w.Close())
	before, after := states[0], states[1]
	for cut := len(before) - len(fileEnd); cut <= len(after); cut++ {
		r, err := Read("f", append(after[:cut:cut], before[min(cut, len(before)):]...), Options{})
		require.NoError(t, err, "cut at %d", cut)
		assert.Equal(t, all[:len(r.Exchanges)], r.Exchanges)
		assert.Equal(t, cut >= len(after)-len(fileEnd), len(r.Exchanges) == 2)
	}
}

func TestTheFileIsAddedToInPlace(t *testing.T) {
	w := newWriter(t)
	written(t, w, 1, numbered(1, apis.Default))
	first, err := os.Stat(w.Name)
	require.NoError(t, err)
	assert.Contains(t, string(written(t, w, 2, numbered(2, messages))[0]), `"format": 2`)
	second, err := os.Stat(w.Name)
	require.NoError(t, err)
	assert.True(t, os.SameFile(first, second))
	assert.NoError(t, w.Close())
}

func TestAFileThatWasMovedAwayComesBackWholeAndInOrder(t *testing.T) {
	w := newWriter(t)
	written(t, w, 2, numbered(2, apis.Default), numbered(3, apis.Default))
	if err := os.Rename(w.Name, w.Name+".old"); err != nil {
		t.Skip("this system moves no open file:", err)
	}
	written(t, w, 1, numbered(1, apis.Default))
	require.NoError(t, w.Close())
	data, err := os.ReadFile(w.Name)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)request 1.*request 2.*request 3`, string(data))
}

func TestAFullRecordingStopsGrowing(t *testing.T) {
	w := newWriter(t)
	var err error
	for i := 1; err == nil; i++ {
		_, err = w.Add(i, numbered(i, apis.Default))
	}
	assert.ErrorIs(t, err, errFull)
	assert.ErrorIs(t, w.Close(), errFull)
	r, err := ReadFile(w.Name, Options{})
	require.NoError(t, err)
	assert.Len(t, r.Exchanges, MaxExchanges)
}

func TestAReleasedRecordingIsAddedToAndKeepsAllItHeld(t *testing.T) {
	for _, name := range []string{"recording-1.json", "recording-2.json"} {
		data, err := os.ReadFile("../../released/testdata/stored/" + name)
		require.NoError(t, err)
		file := filepath.Join(t.TempDir(), name)
		noted := strings.NewReplacer(`"kind":`, `"ticket": {"id": 7}, "kind":`, `"status":`,
			`"note": "mine", "status":`).Replace(string(data))
		require.NoError(t, os.WriteFile(file, []byte(noted), 0o600))
		before, err := ReadFile(file, Options{})
		require.NoError(t, err)

		w, err := Open(file, "another")
		require.NoError(t, err)
		_, err = Open(file, "a third")
		require.ErrorContains(t, err, "another relay is recording")
		added := []Exchange{numbered(1, messages), numbered(2, apis.Default)}
		written(t, w, 2, added[1])
		written(t, w, 1, added[0])
		require.NoError(t, w.Close())

		after, err := ReadFile(file, Options{})
		require.NoError(t, err)
		assert.Equal(t, append(before.Exchanges, added...), after.Exchanges)
		assert.Equal(t, "stub and another", after.Provider)
		data, err = os.ReadFile(file)
		require.NoError(t, err)
		assert.Contains(t, string(data), `"ticket":{"id":7}`)
		assert.Equal(t, len(before.Exchanges), strings.Count(string(data), `"note":"mine"`))
		entries, _ := os.ReadDir(filepath.Dir(file))
		assert.Len(t, entries, 1, "the lock is gone")
	}
}

func TestAFileThatTookTheNameIsNotReplaced(t *testing.T) {
	w := newWriter(t)
	require.NoError(t, os.WriteFile(w.Name, []byte("mine"), 0o600))
	_, err := w.Add(1, numbered(1, apis.Default))
	assert.ErrorContains(t, err, "not a recording")
	assert.Error(t, w.Close())
	data, _ := os.ReadFile(w.Name)
	assert.Equal(t, "mine", string(data))
}
