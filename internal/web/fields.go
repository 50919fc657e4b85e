package web

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// An offer is a provider as the page's form needs it.
type offer struct {
	choice
	// Fields holds what it puts into each field, by the field's id. As text, no number is rounded in the browser.
	Fields map[string]string `json:"fields"`
}

func offerOf(c choice) offer {
	held, extra := c.Settings, []byte("{}")
	if held.Extra != nil {
		extra, _ = json.MarshalIndent(held.Extra, "", " ") // it came from JSON
	}
	return offer{c, map[string]string{
		"api": c.DefaultAPI, "system": held.System, "max-model-calls": strconv.Itoa(held.MaxModelCalls),
		"max-tokens": strconv.Itoa(held.MaxTokens), "max-tokens-field": held.MaxTokensField,
		"timeout":     strconv.FormatFloat(float64(held.TimeoutMS)/1000, 'f', -1, 64),
		"temperature": orEmpty(held.Temperature), "seed": orEmpty(held.Seed), "extra": string(extra),
		"stream-usage": map[bool]string{false: "0", true: "1"}[held.StreamUsage],
	}}
}

func orEmpty[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}
