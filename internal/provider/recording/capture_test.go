package recording

import (
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/internal/wire/wiretest"
)

type object = map[string]any

func asJSON(value any) string {
	data, _ := json.MarshalIndent(value, "", " ")
	return string(data)
}

func harOf(e Exchange, content object, headers ...object) string {
	return asJSON(object{"log": object{"entries": []object{
		{"request": object{"method": "OPTIONS", "url": addressOf(e)}, "response": object{"status": 204}},
		{
			"request":  object{"method": "POST", "url": addressOf(e), "postData": object{"text": e.Request}},
			"response": object{"status": e.Status, "content": content, "headers": headers},
		},
	}}})
}

func nockOf(e Exchange, response, headers any) string {
	return asJSON([]object{{
		"scope": "https://llm.test", "method": "POST", "path": pathOf(e),
		"body": json.RawMessage(e.Request), "status": e.Status, "response": response, "rawHeaders": headers,
	}})
}

func httprrOf(e Exchange, headers, body string) string {
	asked := fmt.Sprintf("POST %s HTTP/1.1\r\nHost: llm.test\r\nAuthorization: Bearer secret\r\n"+
		"Content-Length: 3\r\n\r\n%s", addressOf(e), e.Request)
	answered := fmt.Sprintf("HTTP/2.0 200 OK\r\n%s\r\n\r\n%s", headers, body)
	return fmt.Sprintf("httprr trace v1\n%d %d\n%s%s", len(asked), len(answered), asked, answered)
}

func addressOf(e Exchange) string { return "https://llm.test" + pathOf(e) }

func pathOf(e Exchange) string {
	path, query, _ := strings.Cut(cmp.Or(e.Route, e.API.Info().Route), "?")
	return "/v1" + path + "?key=secret&" + query
}

func httpmockOf(e Exchange, body object) string {
	path, query, _ := strings.Cut(pathOf(e), "?")
	var pairs []object
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		pairs = append(pairs, object{"name": name, "value": value})
	}
	body["status"] = e.Status
	document := func(path string) string {
		text, _ := yaml.Marshal(struct{ When, Then object }{
			object{"path": path, "method": "POST", "query_param": pairs, "body": e.Request}, body,
		})
		return string(text)
	}
	return "---\n" + document("/other") + "---\n" + document("https://llm.test"+path)
}

// savedBy returns an exchange as each recorder saves it, under the recorder's kind.
func savedBy(e Exchange) map[string][]string {
	sent := string(e.API.Info().Bytes([]byte(e.Reply)))
	zipped, gzipHeader := packed(gzip.NewWriter, sent), object{"name": "content-encoding", "value": "gzip"}
	halves := func(encode func([]byte) string) []string {
		return []string{encode([]byte(zipped[:11])), encode([]byte(zipped[11:]))}
	}
	inHex, inBase := halves(hex.EncodeToString), halves(func(data []byte) string { return inBase64(string(data)) })
	var reply any = e.Reply
	if json.Valid([]byte(e.Reply)) {
		reply = json.RawMessage(e.Reply)
	}
	return map[string][]string{
		"HAR archive": {
			harOf(e, object{"text": e.Reply}, gzipHeader),
			harOf(e, object{"text": inBase64(sent), "encoding": "base64"}),
			harOf(e, object{"text": asJSON(inBase), "encoding": "base64"}, gzipHeader,
				object{"name": "set-cookie", "value": []string{"a"}}),
			harOf(e, object{"text": asJSON(inHex), "_isBinary": true}, gzipHeader),
		},
		"nock fixture": {
			nockOf(e, reply, []string{"Date", "today"}),
			nockOf(e, inHex, []string{"Content-Encoding", "gzip"}),
			nockOf(e, inHex, object{"content-encoding": "gzip"}),
		},
		"httpmock recording": {
			httpmockOf(e, object{"body": e.Reply}), httpmockOf(e, object{"body_base64": inBase64(sent)}),
			httpmockOf(e, object{"body": inBase64(sent), "body_encoding": "base64"}),
		},
		"httprr trace": {
			httprrOf(e, "Content-Length: 1", e.Reply),
			httprrOf(e, "Content-Encoding: gzip", zipped),
			httprrOf(e, "Transfer-Encoding: chunked", fmt.Sprintf("%x\r\n%s\r\n0\r\n\r\n", len(e.Reply), e.Reply)),
		},
	}
}

// everyKind returns a reply with one call in each API and mode.
func everyKind() (all []Exchange) {
	for _, api := range apis.All {
		for _, stream := range []bool{false, true} {
			asked := wiretest.Asking(api, "Hi", stream)
			played := script.Script{
				Replies: []script.Reply{{
					Text:  "I will look for a train.",
					Calls: []script.Call{{Name: "find_train", Arguments: `{"to":"Tromsø"}`}},
				}},
			}
			reply := string(api.Info().Text(played.Spell(asked, 1).Body))
			all = append(all, Exchange{
				API: api, Route: asked.Route, Request: string(asked.Body), Status: http.StatusOK, Reply: reply,
				ContentType: guessType(api, reply),
			})
		}
	}
	return all
}

func TestOtherRecordersFilesInEveryAPI(t *testing.T) {
	for _, e := range everyKind() {
		for kind, files := range savedBy(e) {
			for _, file := range files {
				variants := []string{file, packed(gzip.NewWriter, file), "\uFEFF" + file}
				if kind != "httprr trace" {
					variants = append(variants,
						inUTF16(binary.LittleEndian, "\uFEFF"+strings.ReplaceAll(file, "\n", "\r\n")))
				}
				for _, variant := range variants {
					r, err := Read("f", []byte(variant), Options{})
					require.NoError(t, err, file)
					assert.Equal(t, kind+" of llm.test/v1", r.Kind+" of "+r.Provider)
					assert.Equal(t, []Exchange{e}, r.Exchanges, file)
				}
			}
		}
	}
}

func TestAKeyThatARecorderKeptIsHidden(t *testing.T) {
	e := everyKind()[0]
	trace := httprrOf(e, "Content-Length: 1", "bad key: Authorization: Bearer secret")
	// Of the same length.
	trace = strings.ReplaceAll(trace, "Authorization: Bearer secret", "X-Api-Key: sk-0123456789abcd")
	r, err := Read("f", []byte(trace), Options{})
	require.NoError(t, err)
	assert.Equal(t, "bad key: X-Api-Key: [key hidden]", r.Exchanges[0].Reply)
}

var frameText = regexp.MustCompile(`:event-type (\w+)\ndata: (.*)`)

func chunksOf(stream string) (lines string) {
	for _, frame := range frameText.FindAllStringSubmatch(stream, -1) {
		lines += fmt.Sprintf("{%q:%s}\n", frame[1], frame[2])
	}
	if lines != "" {
		return lines
	}
	for event := range wire.Events([]byte(stream)) {
		if json.Valid(event.Data) {
			lines += string(event.Data) + "\n"
		}
	}
	return lines
}

func TestChunksAsJSONLinesBecomeTheStreamThatTheyWere(t *testing.T) {
	for _, e := range everyKind() {
		if !wire.IsStream([]byte(e.Reply)) {
			continue
		}
		lines := chunksOf(e.Reply)
		for _, file := range []string{
			lines, strings.TrimSpace(lines), strings.ReplaceAll(lines, "\n", "\r\n\r\n"), "```json\n" + lines + "```",
		} {
			r, err := Read("f", []byte(file), Options{})
			require.NoError(t, err, file)
			assert.Equal(t, strings.ReplaceAll(e.Reply, "\r\n", "\n"), r.Exchanges[0].Reply)
			assert.Equal(t, e.API, r.Exchanges[0].API)
		}
		each := strings.SplitAfter(lines, "\n")
		r, err := Read("f", []byte(strings.Join(each[:3], "")), Options{})
		require.NoError(t, err)
		assert.Contains(t, strings.Join(r.Notes, " "), "the file is cut", "a log that stops early must not look whole")

		other := strings.NewReplacer(`"id":"`, `"id":"other`, `"responseId":"`, `"responseId":"other`)
		_, err = Read("f", []byte(lines+other.Replace(lines)), Options{})
		assert.ErrorContains(t, err, "a second reply starts on line")
		_, err = Read("f", []byte(each[0]+each[1]+each[2][:10]+"\n"+each[2][10:]), Options{})
		assert.ErrorContains(t, err, "line 3 is not one whole chunk")
	}
}

func TestADamagedFileIsRefusedWithItsLine(t *testing.T) {
	e := everyKind()[0]
	har, nock, trace := savedBy(e)["HAR archive"][0], savedBy(e)["nock fixture"][1], savedBy(e)["httprr trace"][0]
	for file, cause := range map[string]string{
		har[:len(har)/2]:                          `it is cut: its JSON stops on line \d\d`,
		nock[:len(nock)-9]:                        `it is cut: its JSON stops on line \d\d`,
		strings.Replace(har, `"POST"`, `POST`, 1): `not valid on line 15`,
		strings.Replace(har, `200`, `"200"`,
			1): `entry 2: "Response.Status" cannot be this string \(line 13\)`,
		strings.Replace(nock, `"1f8b`, `"1f8`,
			1): `entry 1: a body in hexadecimal is cut or damaged \(line 2\)`,
		harOf(e, object{"text": "e30", "encoding": "base64"}): `entry 2: a base64 body is cut`,
		harOf(e, object{}):                      `export it "with content"`,
		`{"log":{"entries":[]}}`:                `holds no requests`,
		trace[:len(trace)-5]:                    `record 1, on line 2: it is shorter`,
		trace + "more":                          `record 2, on line 11: two lengths`,
		strings.ReplaceAll(trace, "\n", "\r\n"): `autocrlf`,
		strings.Replace(trace, "Authorization:", "Authorization?", 1): `not an HTTP request`,
		"httprr trace v2\n": `reads version 1`,
	} {
		_, err := Read("f", []byte(file), Options{})
		if assert.Error(t, err, cause) {
			assert.Regexp(t, cause, err.Error())
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

func fuzzReader(f *testing.F, kind string) {
	for _, e := range everyKind() {
		for _, file := range savedBy(e)[kind] {
			f.Add([]byte(file))
		}
	}
	f.Fuzz(readsOrRefuses)
}

func FuzzHAR(f *testing.F)    { fuzzReader(f, "HAR archive") }
func FuzzNock(f *testing.F)   { fuzzReader(f, "nock fixture") }
func FuzzHTTPRR(f *testing.F) { fuzzReader(f, "httprr trace") }

func FuzzJSONLines(f *testing.F) {
	for _, e := range everyKind() {
		f.Add([]byte(chunksOf(e.Reply)))
	}
	f.Fuzz(readsOrRefuses)
}
