package secret

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const key = "sk-Qz7/wXv9+Jk2pLm4"

func inUnicode(text string) (out string) {
	for _, c := range text {
		out += fmt.Sprintf(`\u%04X`, c)
	}
	return out
}

func TestEverySpellingIsHidden(t *testing.T) {
	for _, spelled := range []string{
		key, url.QueryEscape(key), strings.ReplaceAll(key, "/", `\/`), inUnicode(key),
		strings.ToLower(inUnicode(key[:5])) + key[5:], strings.ReplaceAll(inUnicode(key), `\`, `\\`),
	} {
		assert.Equal(t, `{"a":"100% \"`+Hidden+`\"\n`+Hidden+`"}`,
			Of(key).Hide(`{"a":"100% \"`+spelled+`\"\n`+spelled+`"}`), spelled)
	}
	assert.Equal(t, "%"+Hidden, Of("abcdef-123").Hide("%abcdef-123"), "it only looks like an escape")
	assert.Equal(t, "short", Of("short").Hide("short"))
	assert.Equal(t, Hidden, InError("short").Hide("short"))
}

func TestAValueKeepsItsShape(t *testing.T) {
	type value struct {
		Text  string
		Raw   json.RawMessage
		Count int
	}
	hidden := HideIn(Of(key, "12345678"), value{
		"a " + key, json.RawMessage(`{"k":"` + inUnicode(key) + `"}`), 12345678,
	})
	assert.Equal(t, value{"a " + Hidden, json.RawMessage(`{"k":"` + Hidden + `"}`), 12345678}, hidden)
}

func event(index int, text string) string {
	quoted, _ := json.Marshal(text)
	return fmt.Sprintf("data: {\"id\":\"c\",\"delta\":{\"text\":%s,\"index\":%d}}\n\n", quoted, index)
}

func textsOf(t *testing.T, stream string) (texts [2]string) {
	for line := range strings.Lines(stream) {
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			var chunk struct {
				Delta struct {
					Text  string
					Index int
				}
			}
			require.NoError(t, json.Unmarshal([]byte(data), &chunk), line)
			texts[chunk.Delta.Index] += chunk.Delta.Text
		}
	}
	return texts
}

func TestAKeyIsHiddenHoweverAStreamIsCut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		// Two texts side by side. The second is JSON inside JSON, as arguments are.
		left := [2]string{"sk sk-Q is " + key + " and " + key + ".", `{"a":"` + inUnicode(key[:6]) + key[6:] + `"}`}
		var stream string
		for left[0]+left[1] != "" {
			i := random.IntN(2)
			n := min(1+random.IntN(1+random.IntN(30)), len(left[i]))
			stream, left[i] = stream+event(i, left[i][:n]), left[i][n:]
		}
		require.Equal(t, [2]string{
			"sk sk-Q is " + Hidden + " and " + Hidden + ".", `{"a":"` + Hidden + `"}`,
		}, textsOf(t, Of(key).Hide(stream)), stream)

		var passed []byte
		scrubber := Of(key).Stream()
		for rest := stream; rest != ""; {
			n := min(1+random.IntN(90), len(rest))
			passed, rest = append(passed, scrubber.Next([]byte(rest[:n]), n == len(rest))...), rest[n:]
		}
		for _, text := range textsOf(t, string(passed)) {
			require.Contains(t, text, Hidden, stream)
			require.NotContains(t, string(unescape([]byte(text))), key[3:7], stream)
			require.NotContains(t, text, key[len(key)-3:], stream)
		}
	}
}

func TestOnlyTheStartOfAKeyMakesAnEventWait(t *testing.T) {
	stream := Of(key).Stream()
	next := func(text string) string { return string(stream.Next([]byte(text), false)) }
	for _, text := range []string{"words", "a task", "sk-", "100%", `C:\`} {
		assert.Equal(t, event(0, text), next(event(0, text)))
	}
	assert.Empty(t, next(event(0, "sk-Qz")))
	assert.Equal(t, event(0, "sk-Qz")+event(0, "!"), next(event(0, "!")))
	assert.Empty(t, next(event(0, "sk-Qz")))
	assert.Equal(t, event(0, "sk-Qz")+"data: [DONE]\n\n", next("data: [DONE]\n\n"))
}

func TestARepeatOfTheTextReadsAsItsPiecesDid(t *testing.T) {
	stream := Of(key).Stream()
	var passed string
	for _, sent := range []string{event(0, key[:2]), event(0, key[2:]), event(1, key)} {
		passed += string(stream.Next([]byte(sent), false))
	}
	assert.Equal(t, [2]string{"sk" + Hidden, "sk" + Hidden}, textsOf(t, passed))
}

func FuzzStream(f *testing.F) {
	f.Add(event(0, key[:9])+event(0, key[9:]), uint8(7))
	f.Add(event(0, `\u0073k-Q\u00`)+event(0, "7a"+key[5:])+"data: [DONE]\r\r", uint8(0))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		var passed []byte
		stream := Of(key).Stream()
		for rest := text; rest != ""; {
			n := min(int(size)+1, len(rest))
			passed, rest = append(passed, stream.Next([]byte(rest[:n]), n == len(rest))...), rest[n:]
		}
		require.NotContains(t, string(passed), key)
		if !strings.Contains(string(passed), Hidden) {
			require.Equal(t, text, string(passed))
		}
	})
}
