package apis

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/base/limit"
	"github.com/relay/relay/internal/wire"
)

// The routes of the APIs that relay knows of and does not speak.
var (
	vertexRoute = regexp.MustCompile(`(:(rawPredict|streamRawPredict)|Service[/.]\w*GenerateContent\w*)$`)
	invokeRoute = regexp.MustCompile(`/model/.+/(invoke|invoke-with-(response|bidirectional)-stream)$`)
	// modelRoute is wider than the APIs' own patterns, so that no spelling of their routes gets past a fence.
	modelRoute  = regexp.MustCompile(`(:(generateContent|streamGenerateContent)|/model/.+/converse(-stream)?)$`)
	socketRoute = regexp.MustCompile(`(/v1|/openai|/codex)/(responses|realtime)/?$`)
	otherRoute  = regexp.MustCompile(`/v\d+/(ai/language-model|threads/(.+/)?runs)$`)
)

func isSocket(r *http.Request) bool { return strings.EqualFold(r.Header.Get("Upgrade"), "websocket") }

// Unspoken says that a request is in an API which relay does not speak, and what to do. For any other it returns "".
func Unspoken(r *http.Request) string {
	instead := ", which relay does not speak. Have the agent use one of " + Routes() + " over plain HTTP"
	switch {
	case isSocket(r):
		return "the agent uses WebSocket mode" + instead
	case vertexRoute.MatchString(r.URL.Path):
		return "the agent uses Google's gRPC API or Vertex's rawPredict" + instead
	case invokeRoute.MatchString(r.URL.Path):
		return "the agent uses Bedrock's InvokeModel" + instead
	}
	return ""
}

// Converses reports whether a request to any server asks a model for a reply, in an API that relay speaks or not.
// It may read the body, and then puts it back.
func Converses(r *http.Request) bool {
	switch path := r.URL.Path; {
	case vertexRoute.MatchString(path), invokeRoute.MatchString(path), modelRoute.MatchString(path):
		return true
	case isSocket(r):
		return socketRoute.MatchString(path)
	case r.Method != http.MethodPost:
		return false
	case otherRoute.MatchString(path), Of(r) == Default:
		return true
	}
	// Mail and survey services have routes that end like those of the newer APIs, so the body decides.
	body, top := peek(r)
	if api := Of(r); api != nil {
		unreadable := r.Header.Get("Content-Encoding") != "" || len(body) > limit.Request
		return unreadable || top["model"] != nil || top["anthropic_version"] != nil || top["prompt"] != nil ||
			api.Classify(body) == wire.RequestBody
	}
	return top["model"] != nil &&
		(top["messages"] != nil || top["prompt"] != nil && !strings.Contains(r.URL.Path, "/embed"))
}

// NamesModel reports whether a request gives a model some input, as one for an embedding does.
// It reads the body as Converses does.
func NamesModel(r *http.Request) bool {
	_, top := peek(r)
	return top["model"] != nil && (top["input"] != nil || top["prompt"] != nil)
}

// peek returns the start of a body that may be JSON, and its fields.
// Another body may be a stream that waits for the reply.
func peek(r *http.Request) (body []byte, top map[string]json.RawMessage) {
	if r.ContentLength == 0 ||
		r.ContentLength < 0 && Of(r) == nil && !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		return nil, nil
	}
	body, _ = io.ReadAll(io.LimitReader(r.Body, limit.Request+1)) // whoever reads on meets the same error
	r.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(body), r.Body), r.Body}
	_ = json.Unmarshal(body, &top) // what does not parse has no fields
	return body, top
}
