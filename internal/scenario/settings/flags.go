package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/relay/relay/spec"
)

// Flags returns the command-line flags that turn the defaults into s.
func Flags(s spec.Settings) []string {
	var flags []string
	defaults := spec.Defaults()
	add := func(changed bool, format string, args ...any) {
		if changed {
			flags = append(flags, fmt.Sprintf(format, args...))
		}
	}
	add(s.System != defaults.System, "--system=%s", s.System)
	add(s.MaxModelCalls != defaults.MaxModelCalls, "--max-model-calls=%d", s.MaxModelCalls)
	add(s.MaxTokens != defaults.MaxTokens, "--max-tokens=%d", s.MaxTokens)
	add(s.MaxTokensField != defaults.MaxTokensField, "--max-completion-tokens")
	add(s.TimeoutMS != defaults.TimeoutMS, "--timeout=%v", time.Duration(s.TimeoutMS)*time.Millisecond)
	add(!s.StreamUsage, "--no-stream-usage")
	if s.Temperature != nil {
		add(true, "--temperature=%v", *s.Temperature)
	}
	if s.Seed != nil {
		add(true, "--seed=%d", *s.Seed)
	}
	for _, name := range slices.Sorted(maps.Keys(defaults.Extra)) {
		_, kept := s.Extra[name]
		add(!kept, "--drop=%s", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Extra)) {
		value, _ := json.Marshal(s.Extra[name]) // it came from JSON
		add(!reflect.DeepEqual(s.Extra[name], defaults.Extra[name]), "--extra=%s=%s", name, value)
	}
	return flags
}
