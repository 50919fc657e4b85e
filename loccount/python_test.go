package loccount

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPythonLinesHoldCommentsAndTokens(t *testing.T) {
	file, err := Count("a.py", []byte("f('# a') #  b  # c \r\n## d\r\n'# e' #/f\r\ng = '''\r\n# h\r\n''' # i"))
	require.NoError(t, err)
	assert.Equal(t, []Line{
		{true, 4, "b  # c"}, {false, 0, "d"}, {false, 0, "/f"}, {true, 3, ""}, {true, 0, ""}, {true, 0, "i"},
	}, file.Lines)
}

func TestPythonPrefixes(t *testing.T) {
	// A field splits a string into three tokens, and what is no prefix is a token of its own.
	for prefixes, tokens := range map[string]int{
		"r u b br rb R U B bR Rb": 1, "f fr rf t tr rt F T Fr rT": 3, "x ur bf ft rr self": 2,
	} {
		for prefix := range strings.FieldsSeq(prefixes) {
			file, err := Count("a.py", []byte("-"+prefix+"'{a}'"))
			require.NoError(t, err)
			assert.Equal(t, 1+tokens, file.Tokens, prefix)
		}
	}
}

func TestAnOpenPythonStringIsAnError(t *testing.T) {
	for _, open := range []string{
		"'a\nb'", "'''a\nb''", `r'a\'`, `'a\`, "f'{a\nb", "f'{a:b'\n'}'", "f'{a}\n'", "f'{a # }'\n",
	} {
		_, err := Count("a.py", []byte("a = '''\n'''\n"+open))
		assert.EqualError(t, err, "cannot count a.py: the string that opens on line 3 is not closed", "%q", open)
	}
}

// randomString writes a valid string literal, full of what could end it early, and says how many tokens it is.
func randomString(random *rand.Rand, depth int) (literal string, tokens int) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	prefix, quote := pick("", "r", "b", "f", "Rf", "t"), pick(`'`, `"`, `'''`, `"""`)
	texts := []string{"#", ":", ";", "(", "{{", "}}", `\\`, `\'`, `\"`, "\\\n.", strings.Trim(`'"`, quote[:1])}
	if len(quote) == 3 {
		texts = append(texts, "\n# a", quote[:2]+" ")
	}
	literal, tokens = prefix+quote, 1
	for range random.IntN(6) {
		literal += pick(texts...)
		if depth > 0 && strings.ContainsAny(prefix, "ft") && random.IntN(2) == 0 {
			inner, innerTokens := randomString(random, depth-1)
			literal, tokens = literal+"{"+inner+pick("", ":#x", ":=^9")+"}", tokens+innerTokens+1
		}
	}
	return literal + quote, tokens
}

func TestNothingInAPythonStringEndsItEarly(t *testing.T) {
	for seed := range uint64(2000) {
		literal, tokens := randomString(rand.New(rand.NewPCG(seed, 0)), 3)
		src := fmt.Sprintf("a = %s # end\n'''doc'''\n", literal)
		file, err := Count("a.py", []byte(src))
		require.NoError(t, err, src)
		spanned := 1 + strings.Count(literal, "\n")
		require.Equal(t, strings.Repeat("x", spanned)+".", shapeOf(file), src)
		require.Equal(t, 2+tokens, file.Tokens, src)
		require.Equal(t, "end", file.Lines[spanned-1].Comment, src)
	}
}
