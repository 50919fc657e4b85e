package gemini

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/relay/relay/internal/wire"
)

// invalid returns the refusal of a request that Google could not read, whatever the scenario demands.
func invalid(request *wire.Request) (wire.Demand, bool) {
	body := bodyOf(request)
	problem := cmp.Or(misplacedSetting(body), invalidContent(body))
	// Vertex takes more keywords, and which it refuses is not known.
	if problem == "" && !onVertex(request) {
		problem = invalidSchema(body)
	}
	return wire.Demand{Message: problem}, problem != ""
}

const (
	noSuchField = "Cannot find field"
	notAList    = "Proto field is not repeating, cannot start list"
)

func unknownName(name, place, why string) string {
	return fmt.Sprintf("Invalid JSON payload received. Unknown name '%s' at %s: %s", name, place, why)
}

// misplacedSetting finds a shared setting that was sent as the other APIs take it.
func misplacedSetting(body requestBody) string {
	for _, name := range []string{
		wire.MaxTokens, wire.MaxCompletionTokens, wire.ReasoningEffort, wire.StreamOptions, "temperature", "seed",
	} {
		if body.all[camel(name)] != nil {
			return unknownName(name, "the top of the request", noSuchField)
		}
	}
	return ""
}

func invalidSchema(body requestBody) string {
	for i, d := range body.declarations() {
		place := fmt.Sprintf("function_declarations[%d].parameters", i)
		switch keyword := refusedKeyword(d.all["parameters"]); {
		case keyword == "type":
			return unknownName(keyword, place, notAList)
		case keyword != "":
			return unknownName(keyword, place, noSuchField)
		case d.all["parameters"] != nil && d.all["parametersJsonSchema"] != nil:
			return place + " and parameters_json_schema cannot both be set"
		}
	}
	return ""
}

func invalidContent(body requestBody) string {
	for i, c := range body.contents {
		if len(c.Parts) == 0 {
			return fmt.Sprintf("contents[%d].parts: contents.parts must not be empty", i)
		}
		for j, p := range c.Parts {
			if problem := invalidPart(p); problem != "" {
				return fmt.Sprintf("contents[%d].parts[%d]: %s", i, j, problem)
			}
		}
	}
	return ""
}

func invalidPart(p part) string {
	isStruct := func(value []byte) bool { return len(value) == 0 || value[0] == '{' || string(value) == "null" }
	switch _, err := decodeBytes(p.signature); {
	case err != nil:
		return "Invalid value at thought_signature (TYPE_BYTES), Base64 decoding failed"
	case p.isCall() && p.call.Name == "":
		return "function_call.name: Name cannot be empty"
	case p.isCall() && !isStruct(p.call.Args):
		return "Invalid value at function_call.args (type.googleapis.com/google.protobuf.Struct)"
	case !p.isResult():
	case p.result.Name == "":
		return "function_response.name: Name cannot be empty"
	case bytes.HasPrefix(p.result.Response, []byte("[")):
		return unknownName("response", "function_response", notAList)
	case !isStruct(p.result.Response):
		return "Invalid value at function_response.response (type.googleapis.com/google.protobuf.Struct)"
	}
	return ""
}
