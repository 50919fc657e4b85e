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
		{Name: "agent.go", Text: "a()\nb // bridge\nc // Held equal\n"},
		{Name: "bridge.go", Text: "// Held equal\nd\n"},
		{Name: "src/path.test.mjs", Text: "e // bridge\n"},
		{Name: "pathfinder.go", Text: "f\n"},
		{Name: "stream.go", Text: "g // held equal\nh // bridge\n"},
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
	sources := []Source{
		{Name: "chat.mjs", Text: "a\n"}, {Name: "chat.bridge.mjs", Text: "b\n"},
		{Name: "messages.bridge.mjs", Text: "c\n"}, {Name: "agent.bridge.mjs", Text: "d\n"},
	}
	assert.Equal(t, "2 (+1 = 3)", Total(For("chat", sources), false).String())
}

func TestPythonIsSortedLikeTheRest(t *testing.T) {
	sources := []Source{
		{Name: "agent.py", Text: "'''Held equal'''\na = '# bridge'\nb  # bridge\n# Held equal\nc\n\nd  # Held equal\n"},
		{Name: "path.py", Text: "a"}, {Name: "path_tools.py", Text: "a"}, {Name: "bridge.py", Text: "a"},
		{Name: "stream.py", Text: "a"}, {Name: "chatter_box.py", Text: "a"},
		{Name: "chat.py", Text: "a"}, {Name: "chat_bridge.py", Text: "a"}, {Name: "messages_stream.py", Text: "a"},
		{Name: "messages_model.py", Text: "a"}, {Name: "chat_bridge.go", Text: "a"},
	}
	shared := map[string]string{
		"agent.py": agent, "path.py": plumbing, "path_tools.py": agent, "bridge.py": bridge, "stream.py": streaming,
		"chatter_box.py": agent, "chat_bridge.go": agent,
	}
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
		_, files, err := Count([]Source{{Name: "agent.js", Text: text}}, false)
		require.NoError(t, err)
		assert.Equal(t, want, files[0].Marks, "%q", text)
	}
}

func TestUncountableSourceIsAnError(t *testing.T) {
	_, _, err := Count([]Source{{Name: "view.tsx", Text: "<a/>"}}, false)
	assert.ErrorContains(t, err, "view.tsx")
}

func TestWhatCannotBeCountedIsNotZero(t *testing.T) {
	for why, sources := range map[string][]Source{
		"agent.rb":   {{Name: "bridge.py", Text: "a"}, {Name: "agent.rb", Text: "a"}},
		"not closed": {{Name: "agent.py", Text: "'''a"}},
		"no sources": nil,
	} {
		tally := Total(sources, true)
		assert.Contains(t, tally.Uncounted, why)
		assert.Equal(t, []string{"?", "?"}, []string{tally.String(), tally.Figure(tally.Tokens)})
	}
	empty := Total([]Source{{Name: "agent.py", Text: "# a"}}, true)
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
	assert.Equal(t, []Source{
		{Name: "bridge.mts", Text: "b"}, {Name: "loop.go", Text: "a"}, {Name: "view.tsx", Text: ""},
	}, sources)

	_, err = FromFS(nil)
	assert.ErrorContains(t, err, "no sources")
}

func TestMemoryAndRetriesAreCountedApart(t *testing.T) {
	sources := []Source{
		{Name: "agent.go", Text: "a\nb // memory\nc // memory is short\n"}, {Name: "bridge.go", Text: "d // memory\n"},
		{Name: "memory.go", Text: "e\nf\n"}, {Name: "retries.go", Text: "g\n"},
	}
	assert.Equal(t, record.Lines{Agent: 2, Total: 2, Tokens: 2, Memory: 4, Retries: 1}, Total(sources, true))
}
