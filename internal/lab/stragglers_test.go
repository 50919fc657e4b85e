package lab

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/internal/wire/gemini"
)

func TestOnlyACallWhoseResultCanBeSwappedLags(t *testing.T) {
	for name, want := range map[string][]string{
		"gemini-same-tool-no-ids":  {wire.Key("calculator", `{"expression": "12 * 34"}`)},
		"approval-same-tool-twice": {wire.Key("refund", `{"order": "A-17", "euros": 12}`)},
		"parallel-calls-plain":     nil,
		"one-call":                 nil,
	} {
		s, err := scenario.Find(name)
		require.NoError(t, err)
		assert.Equal(t, want, stragglers(s, gemini.API{}), name)
		assert.Empty(t, stragglers(s, apis.Default), name)
	}
}
