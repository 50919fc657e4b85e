package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// OpenAI implements the methods of [API] that both of OpenAI's APIs share. Each embeds it.
type OpenAI struct{}

// OpenAIProvider and OpenAIModel are the [Info.Provider] and [Info.Model] of both.
const OpenAIProvider, OpenAIModel = "openai", "gpt-6-luna"

// Created is the time in every reply of the stub, so that the bytes repeat.
const Created = 1767225600

// OpenAIEnvelope is the body of a refusal, as [Demand.Envelope] is.
const OpenAIEnvelope = `{"error":{"message":%s,"type":"invalid_request_error","param":null,"code":null}}`

// OpenAIEnvironment is where the clients of both look.
var OpenAIEnvironment = Environment{
	BaseURL: []string{
		"OPENAI_BASE_URL", "OPENAI_API_BASE", "OPENAI_API_BASE_URL", "OPENAI_BASEURL", "OPENAI_API_URL",
		"OPENAI_ENDPOINT", "LLM_BASE_URL",
	},
	Keys: []string{"OPENAI_API_KEY", "LLM_API_KEY"},
}

// Done is the data of the event that closes a chat stream. Some servers send it on Responses too.
const Done = "[DONE]"

// Error implements [API].
func (OpenAI) Error(_ int, message string) []byte {
	body, _ := json.Marshal(map[string]any{"error": map[string]string{"message": message, "type": "relay_error"}})
	return append(body, '\n')
}

// Models implements [API].
func (OpenAI) Models(name string) []byte {
	return fmt.Appendf(nil, `{"object":"list","data":[{"id":%q,"object":"model","created":%d,"owned_by":"relay"}]}`,
		name, Created)
}

// ReadModels implements [API].
func (OpenAI) ReadModels(body []byte) []string {
	var list struct{ Data []struct{ ID string } }
	if json.Unmarshal(body, &list) != nil || list.Data == nil {
		return nil
	}
	names := []string{}
	for _, model := range list.Data {
		names = append(names, model.ID)
	}
	return names
}

// Authorize implements [API].
func (OpenAI) Authorize(header http.Header, key string) { header.Set("Authorization", "Bearer "+key) }

// Key implements [API].
func (OpenAI) Key(header http.Header) (string, error) { return BearerKey(header) }

// BearerKey returns the key in the Authorization header, if any.
func BearerKey(header http.Header) (string, error) {
	scheme, key, _ := strings.Cut(header.Get("Authorization"), " ")
	if scheme != "" && !strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(key), errors.New("relay passes on only a Bearer key")
	}
	return strings.TrimSpace(key), nil
}

// OpenAIChoice reads a tool_choice that is a word, or that names a tool.
func OpenAIChoice(word, tool string) Choice {
	switch choice := Choice(word); {
	case tool != "":
		return MustCall
	case choice == MustCall, choice == NoCall:
		return choice
	}
	return ""
}
