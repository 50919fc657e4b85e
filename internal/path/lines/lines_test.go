package lines

import (
	"maps"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/relay/relay/internal/record"
)

func TestGroupsAndTally(t *testing.T) {
	sources := []Source{
		{"agent.go", "a()\nb // bridge\nc // Held equal\n"},
		{"bridge.go", "// Held equal\nd\n"},
		{"src/path.test.mjs", "e // bridge\n"},
		{"pathfinder.go", "f\n"},
		{"stream.go", "g // held equal\nh // bridge\n"},
	}
	want := []Counted{
		{sources[0], "agent", 3, 5, []string{"agent", "bridge", "equal"}},
		{sources[1], "bridge", 1, 1, []string{"", "bridge"}},
		{sources[2], "plumbing", 1, 1, nil},
		{sources[3], "agent", 1, 1, []string{"agent"}},
		{sources[4], "stream", 2, 2, []string{"equal", "bridge"}},
	}
	for stream, wantTally := range map[bool]record.Lines{
		false: {Agent: 3, Bridge: 2, Total: 5, Equal: 1, Tokens: 7},
		true:  {Agent: 4, Bridge: 3, Total: 7, Equal: 2, Tokens: 9},
	} {
		tally, files, err := Count(sources, stream)
		require.NoError(t, err)
		assert.Equal(t, wantTally, tally)
		assert.Equal(t, want, files)
	}
}

func TestAnAPIMayHaveABridgeOfItsOwn(t *testing.T) {
	sources := []Source{{"chat.mjs", "a\n"}, {"chat.bridge.mjs", "b\n"}, {"messages.bridge.mjs", "c\n"}, {"agent.bridge.mjs", "d\n"}}
	assert.Equal(t, "2 (+1 = 3)", Total(For("chat", sources), false).String())
}

func TestPythonIsSortedLikeTheRest(t *testing.T) {
	sources := []Source{
		{"agent.py", "'''Held equal'''\na = '# bridge'\nb  # bridge\n# Held equal\nc\n\nd  # Held equal\n"},
		{"path.py", "a"}, {"path_tools.py", "a"}, {"bridge.py", "a"}, {"stream.py", "a"}, {"chatter_box.py", "a"},
		{"chat.py", "a"}, {"chat_bridge.py", "a"}, {"messages_stream.py", "a"}, {"messages_model.py", "a"}, {"chat_bridge.go", "a"},
	}
	shared := map[string]string{"agent.py": agent, "path.py": plumbing, "path_tools.py": agent, "bridge.py": bridge, "stream.py": streaming, "chatter_box.py": agent, "chat_bridge.go": agent}
	for api, want := range map[string]map[string]string{
		"chat":      {"chat.py": agent, "chat_bridge.py": bridge},
		"messages":  {"messages_stream.py": streaming, "messages_model.py": agent},
		"responses": {},
	} {
		_, files, err := Count(For(api, sources), true)
		require.NoError(t, err)
		groups := map[string]string{}
		for _, file := range files {
			groups[file.Name] = file.Group
		}
		maps.Copy(want, shared)
		assert.Equal(t, want, groups, api)
		assert.Equal(t, []string{"", "agent", "bridge", "", "equal", "", "equal"}, files[0].Marks)
	}
}

func TestMarks(t *testing.T) {
	for text, want := range map[string][]string{
		"a // bridge: hooks\nb // bridges\nc // the bridge": {"bridge", "agent", "agent"},
		"// bridge\na":                         {"", "agent"},
		"'// bridge'":                          {"agent"},
		"a // HELD EQUAL.\nb":                  {"equal", "agent"},
		"// Held equal: limits\na\nb\n\nc":     {"", "equal", "equal", "", "agent"},
		"// Held equal\r\na\r\n \r\nb":         {"", "equal", "", "agent"},
		"// Held equal\n//\n/* a */\n// b\nc":  {"", "", "", "", "equal"},
		"// Held equal\na // bridge\nb // why": {"", "bridge", "equal"},
	} {
		_, files, err := Count([]Source{{"agent.js", text}}, false)
		require.NoError(t, err)
		assert.Equal(t, want, files[0].Marks, "%q", text)
	}
}

func TestUncountableSourceIsAnError(t *testing.T) {
	_, _, err := Count([]Source{{"view.tsx", "<a/>"}}, false)
	assert.ErrorContains(t, err, "view.tsx")
}

func TestWhatCannotBeCountedIsNotZero(t *testing.T) {
	for why, sources := range map[string][]Source{
		"agent.rb":   {{"bridge.py", "a"}, {"agent.rb", "a"}},
		"not closed": {{"agent.py", "'''a"}},
		"no sources": nil,
	} {
		tally := Total(sources, true)
		assert.Contains(t, tally.Uncounted, why)
		assert.Equal(t, []string{"?", "?"}, []string{tally.String(), tally.Figure(tally.Tokens)})
	}
	empty := Total([]Source{{"agent.py", "# a"}}, true)
	assert.Equal(t, "0", empty.Figure(empty.Tokens))
}

func TestTallyString(t *testing.T) {
	assert.Equal(t, "52 (+11 = 63)", record.Lines{Agent: 52, Bridge: 11, Total: 63}.String())
}

func TestFromFS(t *testing.T) {
	sources, err := FromFS(fstest.MapFS{
		"loop.go": {Data: []byte("a")}, "bridge.mts": {Data: []byte("b")}, "view.tsx": {},
		"loop_test.go": {}, "go.mod": {}, "README.md": {}, "hardened/loop.go": {}, "chart.js/index.js": {},
	})
	require.NoError(t, err)
	assert.Equal(t, []Source{{"bridge.mts", "b"}, {"loop.go", "a"}, {"view.tsx", ""}}, sources)

	_, err = FromFS(nil)
	assert.ErrorContains(t, err, "no sources")
}

func TestMemoryAndRetriesAreCountedApart(t *testing.T) {
	sources := []Source{{"agent.go", "a\nb // memory\nc // memory is short\n"}, {"bridge.go", "d // memory\n"}, {"memory.go", "e\nf\n"}, {"retries.go", "g\n"}}
	assert.Equal(t, record.Lines{Agent: 2, Total: 2, Tokens: 2, Memory: 4, Retries: 1}, Total(sources, true))
}
