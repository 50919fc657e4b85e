// Package converse is all that relay knows of Amazon Bedrock's Converse API.
//
// To add a dialect, add one value to a table in a dialect_*.go file.
package converse

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/spec"
)

// API implements [wire.API].
type API struct{}

var info = wire.Info{
	Name: spec.Converse, Title: "Converse", Provider: "bedrock", Model: "global.anthropic.claude-sonnet-4-6",
	Route: "/model/{model}/converse", StreamRoute: "/model/{model}/converse-stream", CountRoute: "/count-tokens",
	// An ARN has slashes, which not every client escapes. Before it may stand a prefix that holds /model/ too.
	RoutePattern: regexp.MustCompile(
		`/model/(?P<model>arn(?::|%3[Aa]).+|[^/]+)/converse(?P<stream>-stream)?$`),
	HistoryField: "messages",
	Demands: []string{
		"every-call-answered", "tool-config-required", "user-first", "no-empty-text", "error-result-not-empty",
		"id-pattern", "name-pattern", "thinking-unchanged",
	},
	ErrorHeader: errorHeader, ErrorType: errorType, Frames: framing{}, TokenField: maxTokens,
	ParsedArguments: new(wire.Whole), Interrupters: []wire.Kind{wire.User},
	SealFields: []string{"signature", "redactedContent"},
	Environment: wire.Environment{
		BaseURL:  []string{"AWS_ENDPOINT_URL_BEDROCK_RUNTIME"},
		Keys:     []string{"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"},
		Defaults: []string{"AWS_REGION=us-east-1", "AWS_DEFAULT_REGION=us-east-1"},
		Guards: []string{
			"AWS_EC2_METADATA_DISABLED=true", "AWS_CONFIG_FILE={none}", "AWS_SHARED_CREDENTIALS_FILE={none}",
			"AWS_IGNORE_CONFIGURED_ENDPOINT_URLS=false",
			// These must be absent, not empty: botocore looks for a profile that is named "".
			"AWS_PROFILE=", "AWS_DEFAULT_PROFILE=", "AWS_SESSION_TOKEN=", "AWS_SECURITY_TOKEN=",
			"AWS_BEARER_TOKEN_BEDROCK=", "AWS_WEB_IDENTITY_TOKEN_FILE=", "AWS_ROLE_ARN=",
			"AWS_CONTAINER_CREDENTIALS_RELATIVE_URI=", "AWS_CONTAINER_CREDENTIALS_FULL_URI=",
		},
	},
}

// Info implements [wire.API].
func (API) Info() wire.Info { return info }

// Keeps implements [wire.API]. Bedrock keeps nothing.
func (API) Keeps(*wire.Request, []byte) map[string][]json.RawMessage { return nil }

// Models implements [wire.API]. Bedrock lists its models in another service.
func (API) Models(string) []byte { return nil }

// ReadModels implements [wire.API].
func (API) ReadModels([]byte) []string { return nil }

// Count implements [wire.API].
func (API) Count(inputTokens int) []byte { return fmt.Appendf(nil, `{"inputTokens":%d}`, inputTokens) }

// Authorize implements [wire.API]. The key is a Bedrock API key.
func (API) Authorize(header http.Header, key string) { header.Set("Authorization", "Bearer "+key) }

var accessKeyID = regexp.MustCompile(`^AWS4-\S+\s+Credential=([^/,\s]*)`)

// Key implements [wire.API]. Of a signed request it returns the access key id, and an error.
func (API) Key(header http.Header) (string, error) {
	if signed := accessKeyID.FindStringSubmatch(header.Get("Authorization")); signed != nil {
		return signed[1], errors.New("relay cannot pass on an AWS signature, which holds for one host alone")
	}
	return wire.BearerKey(header)
}

// Classify implements [wire.API]. Of several JSON values in a row, it looks at the first.
func (API) Classify(data []byte) wire.Class {
	var top fields
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&top) // what does not parse is nothing
	switch {
	case top.Child("output").Has("message"):
		return wire.ReplyBody
	case top.Has("contentBlockIndex"), top.Has("stopReason"), top["role"] == "assistant" && holdsOnly(top, "role"):
		return wire.ReplyEvent
	case top.Child("usage").Has("inputTokens"):
		return wire.StreamEnd
	case top.Text("message")+top.Text("Message") != "" &&
		holdsOnly(top, "message", "__type", "originalStatusCode", "originalMessage", "resourceName"):
		return wire.ErrorBody
	case isRequest(top):
		return wire.RequestBody
	}
	return wire.NotThisAPI
}

// holdsOnly reports whether an object has no keys but the given ones, in any case, and its padding.
func holdsOnly(object fields, keys ...string) bool {
	for key := range object {
		known := key == "p"
		for _, allowed := range keys {
			known = known || strings.EqualFold(key, allowed)
		}
		if !known {
			return false
		}
	}
	return true
}

// isRequest goes by the blocks, which have a type in the other APIs that have messages.
func isRequest(top fields) bool {
	first := top.First("messages").First("content")
	return first != nil && !first.Has("type") && !top.Has("model")
}
