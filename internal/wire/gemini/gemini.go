// Package gemini is all that relay knows of Google's generateContent API, on its own routes and on Vertex's.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package gemini

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/rawjson"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// API implements [wire.API].
type API struct{}

const (
	keyHeader = "X-Goog-Api-Key"
	// asEvents asks for a stream as server-sent events. Without it, a stream is one JSON array.
	asEvents = "?alt=sse"
)

var info = wire.Info{
	Name: spec.Gemini, Title: "Gemini", Provider: "gemini", Model: "gemini-3.5-flash",
	HistoryField: "contents",
	Demands:      []string{"every-call-answered", "call-follows-user", "no-empty-part", "signature-intact"},
	Route:        "/models/{model}:generateContent", StreamRoute: "/models/{model}:streamGenerateContent" + asEvents,
	RoutePattern: regexp.MustCompile(`/(?:(?:publishers/[^/]+/)?models|tunedModels|endpoints)/(?P<model>[^/]+)` +
		`(?::|%3[Aa])(?:generateContent|(?P<stream>streamGenerateContent))$`),
	VersionPath: "/v1beta", ModelsQuery: "pageSize=1000",
	CountRoute: ":countTokens", KeyHeader: keyHeader, KeyQuery: "key", WaitIn: waitIn,
	TokenField: "maxOutputTokens", ParsedArguments: new(wire.Mode("")), PairsInOrder: true,
	Interrupters: []wire.Kind{wire.User}, SealFields: []string{"thoughtSignature", "thought_signature"},
	Environment: wire.Environment{
		Origin: []string{"GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL"},
		Keys:   []string{"GOOGLE_API_KEY", "GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"},
		Guards: []string{
			"GOOGLE_GENAI_USE_VERTEXAI=", "GOOGLE_GENAI_USE_ENTERPRISE=", "NO_GCE_CHECK=true",
			"METADATA_SERVER_DETECTION=none", "GCE_METADATA_HOST={host}",
		},
	},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

// onVertex reports whether a request was posted to one of Vertex's routes.
func onVertex(request *wire.Request) bool {
	return strings.HasPrefix(request.Route, "/publishers/") || strings.HasPrefix(request.Route, "/endpoints/")
}

// Keeps implements [wire.API]. The provider keeps nothing.
func (API) Keeps(*wire.Request, []byte) map[string][]json.RawMessage { return nil }

// Models implements [wire.API].
func (API) Models(name string) []byte {
	return rawjson.Encoder{}.Object(nil, object{{"models", list{{
		{"name", "models/" + name}, {"version", "001"}, {"displayName", name}, {"inputTokenLimit", contextWindow},
		{"outputTokenLimit", 65536},
		{"supportedGenerationMethods", json.RawMessage(`["generateContent","countTokens"]`)},
	}}}})
}

// ReadModels implements [wire.API].
func (API) ReadModels(body []byte) []string {
	var reply struct{ Models []struct{ Name string } }
	if json.Unmarshal(body, &reply) != nil || reply.Models == nil {
		return nil
	}
	names := []string{}
	for _, model := range reply.Models {
		names = append(names, strings.TrimPrefix(model.Name, "models/"))
	}
	return names
}

// Count implements [wire.API].
func (API) Count(inputTokens int) []byte {
	return fmt.Appendf(nil, `{"totalTokens":%d,"promptTokensDetails":[{"modality":"TEXT","tokenCount":%[1]d}]}`,
		inputTokens)
}

// Authorize implements [wire.API].
func (API) Authorize(header http.Header, key string) { header.Set(keyHeader, key) }

// Key implements [wire.API]. Vertex's clients send a token as a bearer.
func (API) Key(header http.Header) (string, error) {
	if key := strings.TrimSpace(header.Get(keyHeader)); key != "" {
		return key, nil
	}
	return wire.BearerKey(header)
}

// Classify implements [wire.API]. Of several JSON values in a row or in an array, it looks at the first.
// A chunk has the shape of a whole reply, so only one without a finish reason is known for a chunk.
func (API) Classify(data []byte) wire.Class {
	decoder := json.NewDecoder(bytes.NewReader(data))
	inArray := bytes.HasPrefix(bytes.TrimSpace(data), []byte("["))
	if inArray {
		_, _ = decoder.Token() // it is the bracket
	}
	var top fields
	_ = decoder.Decode(&top) // what does not parse is nothing
	_, hasCode := top.Child("error")["code"].(float64)
	switch {
	case hasCode && top.Child("error").Text("status") != "":
		return wire.ErrorBody
	case top.Has("contents") && !inArray:
		return wire.RequestBody
	case !top.Has("candidates") && !top.Has("promptFeedback") && !top.Has("usageMetadata"):
		return wire.NotThisAPI
	case inArray, top.First("candidates").Has("finishReason"), top.Child("promptFeedback").Has("blockReason"):
		return wire.ReplyBody
	}
	return wire.ReplyEvent
}
