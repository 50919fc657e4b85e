package gemini_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/wire/gemini"
	"github.com/relay/relay/internal/wire/wiretest"
)

const (
	question = `{"role":"user","parts":[{"text":"Go."}]}`
	call     = `{"functionCall":{"name":"f","args":{}}}`
	result   = `{"functionResponse":{"name":"f","response":{"output":"1"}}}`
	plain    = `{"contents":[` + question + `]}`
)

func model(parts string) string { return `{"role":"model","parts":[` + parts + `]}` }

func user(parts string) string { return `{"role":"user","parts":[` + parts + `]}` }

// history is a request with the question and some further contents.
func history(contents ...string) string {
	body := `{"contents":[` + question
	for _, content := range contents {
		body += "," + content
	}
	return body + `]}`
}

func TestAPI(t *testing.T) {
	require.NoError(t, wiretest.TestAPI(gemini.API{},
		wiretest.Samples{Whole: plain, Streamed: plain, Breaking: map[string]string{
			"every-call-answered":    history(model(call+","+call), user(result), user(result)),
			"call-follows-user":      `{"contents":[` + model(call) + "," + user(result) + `]}`,
			"user-speaks-last":       history(model(`{"text":"Well,"}`)),
			"no-empty-part":          history(model(call+`,{}`), user(result)),
			"echo-thought-signature": history(model(call), user(result)),
			"signature-intact":       history(model(`{"text":"Hm.","thoughtSignature":"b3RoZXI="}`), question),
			"result-id-rejected": history(model(call),
				user(`{"functionResponse":{"id":"a","name":"f","response":{}}}`)),
		}}))
}
