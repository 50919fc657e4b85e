package safe_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/base/safe"
)

const hostile = "a\x1b[2J\u009b1m\r\u202e\x7f b"

func TestControlCharactersAreShownNotSent(t *testing.T) {
	assert.Equal(t, `a\u001b[2J\u009b1m\u000d\u202e\u007f b`, safe.Terminal(hostile))
	assert.Equal(t, "東京\n\t🙂", safe.Terminal("東京\r\n\t🙂"))

	var out bytes.Buffer
	require.NoError(t, safe.JSON(&out, hostile))
	assert.False(t, strings.ContainsAny(out.String(), "\x1b\u009b\u202e\x7f"))
	var back string
	require.NoError(t, json.Unmarshal(out.Bytes(), &back))
	assert.Equal(t, hostile, back)
}

func TestMarkdownCannotBeLeft(t *testing.T) {
	assert.Equal(t, `\| \<b\> \[x\](y) \# z`, safe.Markdown("| <b> [x](y)\n# z"))
	assert.Equal(t, "``````sh\n```\nx\n``````\n", safe.Fence("sh", "```\nx"))
}

func TestAShellReadsACommandBackAsItWas(t *testing.T) {
	words := []string{"", "plain", "it's", "$(echo no) `echo no` ; * ~", "two\nlines\\", hostile}
	command := safe.Command(append([]string{"printf", `%s\0`}, words...)...)
	assert.Equal(t, command, safe.Line(command))
	output, err := exec.Command("bash", "-c", command).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "\x00")+"\x00", string(output))
}

func TestJSONIsIndentedAsUsualButNotWithoutEnd(t *testing.T) {
	value := map[string]any{
		"a": []any{1, `x":{[,\`, map[string]any{}, []any{}}, "b": map[string]any{"c": nil, "é": "ü"},
	}
	want, _ := json.MarshalIndent(value, "", "  ")
	var out strings.Builder
	assert.NoError(t, safe.JSON(&out, value))
	assert.Equal(t, string(want)+"\n", out.String())

	out.Reset()
	deep := strings.Repeat("[", 9000) + "1,2" + strings.Repeat("]", 9000)
	assert.NoError(t, safe.JSON(&out, json.RawMessage(deep)))
	assert.Equal(t, deep, strings.Join(strings.Fields(out.String()), ""))
	assert.Less(t, out.Len(), 2*len(deep))
}

func TestNoCIServiceObeysAText(t *testing.T) {
	const text = "::error::a\n \u00a0::stop-commands::b\nc ##[error]d ##vso[task.complete] ###[group]"
	obeyed := regexp.MustCompile(`(?m)^[\s\p{Z}]*::|##(vso)?\[`)
	var data bytes.Buffer
	require.NoError(t, safe.JSON(&data, text))
	for _, shown := range []string{
		safe.Terminal(text), safe.Line(text), safe.Command(text), safe.Command("##[error]"), data.String(),
	} {
		assert.NotRegexp(t, obeyed, shown)
	}
	var read string
	require.NoError(t, json.Unmarshal(data.Bytes(), &read))
	assert.Equal(t, text, read)
	assert.Equal(t, "::1 and std::vector", safe.Terminal("::1 and std::vector"))
}
