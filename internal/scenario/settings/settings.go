// Package settings changes and checks the shared settings.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/base/suggest"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// Names lists the settings, as JSON and YAML spell them.
var Names = []string{
	"system", "max_model_calls", "max_tokens", "max_tokens_field", "timeout_ms", "temperature", "seed",
	"stream_usage", "extra",
}

// TokenFields lists the values of max_tokens_field.
var TokenFields = []string{wire.MaxTokens, wire.MaxCompletionTokens}

// Apply replaces the settings that a JSON object names. Its extra replaces the whole of the earlier one.
func Apply(base spec.Settings, patch json.RawMessage) (spec.Settings, error) {
	if len(patch) == 0 {
		return base, nil
	}
	var named map[string]json.RawMessage
	if json.Unmarshal(patch, &named) != nil {
		return base, errors.New("settings must be an object")
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if !slices.Contains(Names, name) {
			return base, suggest.Unknown("setting", name, Names)
		}
	}
	// Decoding writes through pointers and into maps, which base shares with its caller.
	if _, ok := named["extra"]; ok {
		base.Extra = nil
	}
	if _, ok := named["temperature"]; ok {
		base.Temperature = nil
	}
	if _, ok := named["seed"]; ok {
		base.Seed = nil
	}
	decoder := json.NewDecoder(bytes.NewReader(patch))
	decoder.UseNumber()
	if err := decoder.Decode(&base); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return base, errors.New("the setting " + rawjson.Mismatch(wrong))
		}
		return base, err
	}
	return base, Check(base)
}

// longestTimeout is far below where a time.Duration overflows.
const longestTimeout = 366 * 24 * time.Hour

// Check refuses settings that no path could be held to.
func Check(s spec.Settings) error {
	switch {
	case s.MaxModelCalls < 0 || s.MaxModelCalls > 10_000:
		return errors.New("max_model_calls must be from 1 to 10000, or 0 for no limit")
	case s.MaxTokens < 0:
		return errors.New("max_tokens must be positive, or 0 to send none")
	case s.TimeoutMS < 0:
		return errors.New("the timeout must be positive, or 0 for none")
	case int64(s.TimeoutMS) > longestTimeout.Milliseconds():
		return errors.New("the timeout must be at most a year, or 0 for none")
	case s.Temperature != nil && (*s.Temperature < 0 || *s.Temperature > 100 || *s.Temperature != *s.Temperature):
		return errors.New("temperature must be a small number, 0 or more")
	case !slices.Contains(TokenFields, s.MaxTokensField):
		return suggest.Unknown("max_tokens_field", s.MaxTokensField, TokenFields)
	}
	for _, name := range wire.OwnFields {
		if _, clashes := s.Extra[name]; clashes {
			return fmt.Errorf("%q cannot be an extra field: it has a setting of its own, or belongs to the loop", name)
		}
	}
	return nil
}
