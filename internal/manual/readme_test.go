package manual

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
)

func TestTheReadmeOpensWithAFindingAndTheTests(t *testing.T) {
	blocks := readPages(t, os.DirFS(testenv.Root()), "README.md")["README.md"].blocks
	require.GreaterOrEqual(t, len(blocks), 2)
	commands := strings.Split(strings.TrimSpace(blocks[0].text), "\n")
	require.Len(t, commands, 2)

	// testenv.Relay is the file that go run starts. With an empty environment, it can use no other program.
	arguments, found := strings.CutPrefix(commands[0], "go run ./cmd/relay ")
	require.True(t, found, commands[0])
	finding := icmd.RunCmd(icmd.Command(testenv.Relay(t), strings.Fields(arguments)...),
		icmd.WithEnv("PATH="), icmd.Dir(t.TempDir())).Assert(t, icmd.Success)
	assert.NoError(t, shows(finding.Stdout(), blocks[1].text))
	assert.Contains(t, blocks[1].text, "the run still reported success")

	// This test is among those that the second command runs, so it only checks that CI runs the same one.
	makefile, err := os.ReadFile(filepath.Join(testenv.Root(), "Makefile"))
	require.NoError(t, err)
	_, recipe, _ := strings.Cut(strings.ReplaceAll(string(makefile), "$(TESTFLAGS) ", ""), "\ntest:")
	recipe, _, _ = strings.Cut(recipe, "\n\n")
	assert.Contains(t, recipe, ","+commands[1]+")", "`make test` runs another command")
}
