package grade_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/base/testenv"
	"github.com/relay/relay/internal/record"
	"github.com/relay/relay/internal/scenario"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/study/grade"
)

// A project is a user's folder, whose own proxy is on loopback and sees all that would leave the machine.
type project struct {
	t      *testing.T
	folder string
	env    []string

	mu   sync.Mutex
	seen []string
}

func newProject(t *testing.T, dotenv string, env ...string) *project {
	p := &project{t: t, folder: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(p.folder, ".env"), []byte(dotenv), 0o600))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.seen = append(p.seen, r.Method+" "+r.RequestURI)
		_, _ = fmt.Fprint(w, "sunny")
	}))
	t.Cleanup(proxy.Close)
	p.env = slices.Concat(os.Environ(), []string{
		"https_proxy=" + proxy.URL, "http_proxy=" + proxy.URL, "no_proxy=", "NO_PROXY=",
	}, env)
	return p
}

// left returns the requests that would have left the machine since it was last called.
func (p *project) left() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	seen := p.seen
	p.seen = nil
	return seen
}

func (p *project) run(flags []string, command ...string) *icmd.Result {
	args := slices.Concat([]string{"grade"}, flags, []string{"--"}, command)
	return icmd.RunCmd(icmd.Command(testenv.Relay(p.t), args...), icmd.Dir(p.folder), icmd.WithEnv(p.env...))
}

func (p *project) grade(flags []string, command ...string) (result grade.Result) {
	ran := p.run(append(slices.Clone(flags), "--json"), command...)
	require.NoError(p.t, json.Unmarshal([]byte(ran.Stdout()), &result), ran.Stderr())
	return result
}

func verdicts(result grade.Result) map[string]record.Verdict {
	all := map[string]record.Verdict{}
	for _, c := range result.Cells {
		all[c.Scenario] = c.Verdict
	}
	return all
}

func stalls(s *scenario.Scenario) bool {
	return slices.ContainsFunc(s.Script.Faults, func(f script.Fault) bool { return strings.HasPrefix(f.Name, "stall") })
}

// lacking says what a test needs, unless a command succeeds.
func lacking(what string, command ...string) string {
	if exec.Command(command[0], command[1:]...).Run() != nil {
		return "it needs " + what
	}
	return ""
}

func TestAnAgentWithHardCodedProvidersIsGradedLikeAnyOther(t *testing.T) {
	t.Parallel()
	const dotenv = "GROQ_API_KEY=real-key-from-the-file\n"
	flags := []string{"--call", `get_weather={"city":"Paris"}`, "--call", "get_time", "--allow-host", "*"}
	for _, s := range scenario.Catalogue() {
		if s.Scored() && !stalls(s) {
			flags = append(flags, "--scenario", s.Name)
		}
	}
	// At one address, to ask again at once is a retry that ignores what the provider said. At two, it is a fallback.
	direct := verdicts(newProject(t, dotenv).grade(flags, agent("dotenv", "hard-coded", "url={base_url}")...))
	require.Equal(t, record.Silent, direct["retry-after-3s"])
	maps.DeleteFunc(direct, func(name string, verdict record.Verdict) bool { return verdict == record.Skip })

	testdata, _ := filepath.Abs("testdata")
	python := filepath.Join(testenv.Root(), "framework/handrolled-py/.venv/bin/python")
	for name, c := range map[string]struct{ command, check []string }{
		"Go":     {agent("dotenv", "hard-coded"), nil},
		"Python": {[]string{python, filepath.Join(testdata, "wayward.py")}, []string{python, "--version"}},
		"Node": {
			[]string{"node", filepath.Join(testdata, "wayward.mjs")}, []string{"node", "--use-env-proxy", "-e", ""},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if c.check != nil {
				testenv.Need(t, lacking(strings.Join(c.check, " "), c.check...))
			}
			p := newProject(t, dotenv)
			result := p.grade(flags, c.command...)
			assert.Empty(t, result.RefusedHosts)
			assert.Empty(t, p.left())
			got := verdicts(result)
			assert.Subset(t, got, map[string]record.Verdict{
				"two-turns": record.Pass, "retry-after-3s": record.Pass, "empty-answer": record.Silent,
			})
			for scenario, verdict := range direct {
				assert.NotEqual(t, record.Skip, got[scenario], scenario)
				if name == "Go" && !strings.HasPrefix(scenario, "retry-") {
					assert.Equal(t, verdict, got[scenario], scenario)
				}
			}
			for _, cell := range result.Cells {
				assert.False(t, slices.ContainsFunc(cell.Findings,
					func(f record.Finding) bool { return f.Code == record.RetriedFatal }), cell.Scenario)
			}
		})
	}
}

func TestTheSDKsReachTheStubAtAHardCodedAddress(t *testing.T) {
	t.Parallel()
	python := filepath.Join(testenv.Root(), "framework/pydantic-ai/.venv/bin/python")
	testenv.Need(t, lacking("`make paths ONLY=pydantic-ai`", python, "--version"))
	for api, program := range map[string]string{
		"responses": `import openai; c = openai.OpenAI(base_url="https://a.test/v1"); c.models.list(); ` +
			`print(c.responses.create(model="m", input="Hi").output_text)`,
		"messages": `import anthropic; c = anthropic.Anthropic(base_url="http://localhost:9")
print(c.messages.create(model="m", max_tokens=9, messages=[{"role": "user", "content": "Hi"}]).content[0].text)`,
	} {
		p := newProject(t, "", "no_proxy=localhost,.test")
		got := p.grade([]string{"--scenario", "plain-answer"}, python, "-c", program)
		assert.Equal(t, api, got.API)
		assert.Equal(t, record.Pass, got.Cells[0].Verdict)
	}
}

func TestAToolsHostIsRefusedUnlessItIsAllowed(t *testing.T) {
	t.Parallel()
	p, tool := newProject(t, ""), agent("fetches=http://weather.test/today")
	got := p.grade(named, tool...)
	assert.Equal(t, []string{"weather.test"}, got.RefusedHosts)
	assert.Equal(t, []string{
		"relay refused the agent's requests to weather.test. If it needs them, add --allow-host weather.test.",
	}, got.Warnings)
	assert.Empty(t, p.left())

	got = p.grade(append([]string{"--allow-host", "weather.test"}, named...), append(tool, "drops")...)
	assert.Equal(t, []string{}, got.RefusedHosts)
	assert.Contains(t, p.left(), "GET http://weather.test/today")
	assert.Contains(t, got.Cells[1].Again, "--allow-host weather.test")
}

func TestARefusedToolAccusesNobodyAndHidesNothingElse(t *testing.T) {
	const tool, telemetry = "fetches=https://weather.test/", "reports-to=https://traces.test/v1/traces"
	for _, c := range []struct {
		habits, scenario string
		verdict          record.Verdict
	}{
		{tool, "two-turns", record.Pass},
		{tool + " tool-log=on", "two-turns", record.Pass},
		{tool + " tool-errors=exit", "one-call", record.Skip},
		{tool + " tool-errors=quit", "one-call", record.Skip},
		{tool + " tool-errors=panic", "one-call", record.Skip},
		{tool + " tool-errors=hide tool-log=on", "one-call", record.Skip},
		{tool + " tool-errors=quit reports-to=https://weather.test/ping", "one-call", record.Skip},
		{tool, "empty-result", record.Skip},
		{tool + " drops", "parallel-calls-plain", record.Silent},
		{tool + " tool-errors=exit", "empty-answer", record.Silent},
		{telemetry + " drops", "parallel-calls-plain", record.Silent},
		{telemetry + " trusts-finish", "finish-stop-with-calls", record.Silent},
	} {
		t.Run(c.scenario+" "+c.habits, func(t *testing.T) {
			t.Parallel()
			o := options(t, c.habits, c.scenario)
			o.Calls = append(o.Calls, call(grade.Empty, `get_weather={"city":"Nowhere"}`))
			result := run(t, o)
			got := result.Cells[0]
			assert.Equal(t, c.verdict, got.Verdict, "%s %v", got.Reason, got.Findings)
			assert.Len(t, result.RefusedHosts, 1)
			if c.verdict == record.Skip {
				assert.Contains(t, got.Reason, "--allow-host weather.test")
				assert.Contains(t, got.TurnedOnBy, "--allow-host")
			}
		})
	}
}

func TestAFailedProbeNamesTheRefusedHosts(t *testing.T) {
	_, err := grade.Run(t.Context(), options(t, "offline reports-to=https://tokenizer.test/x"))
	assert.ErrorContains(t, err, "--allow-host tokenizer.test")
}

func TestNoKeyOfAProviderReachesTheAgent(t *testing.T) {
	t.Parallel()
	const dummy, stub = "relay-dummy-key", "http://127.0.0.1:"
	want := map[string]string{
		"WEATHER_API_KEY": "real", "WEATHER_BASE_URL": "real", "ANTHROPIC_CUSTOM_HEADERS": "",
		"CLAUDE_CODE_USE_BEDROCK": "", "OPENAI_API_KEY_FILE": "", "LOGFIRE_TOKEN": "", "LANGSMITH_TRACING": "false",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_SHARED_CREDENTIALS_FILE": os.DevNull, "AWS_REGION": "real",
	}
	for name := range strings.FieldsSeq(
		`OPENAI_API_KEY ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN AZURE_OPENAI_API_KEY GOOGLE_GENERATIVE_AI_API_KEY
		RELAY_API_KEY
		HF_TOKEN CO_API_KEY CODEX_API_KEY VERCEL_OIDC_TOKEN MOONSHOTAI_API_KEY ALIBABA_API_KEY PAIG_API_KEY
		GITHUB_API_KEY OVHCLOUD_API_KEY HEROKU_INFERENCE_KEY
		LANGCHAIN4J_OPEN_AI_CHAT_MODEL_API_KEY GOOGLE_VERTEX_API_KEY OpenAI__ApiKey AZURE_AD_TOKEN DATABRICKS_TOKEN
		WATSONX_APIKEY OR_API_KEY MASTRA_GATEWAY_API_KEY AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY GOOGLE_API_KEY`) {
		want[name] = dummy
	}
	for name := range strings.FieldsSeq(
		`ANTHROPIC_BASE_URL ANTHROPIC_BEDROCK_BASE_URL AZURE_OPENAI_ENDPOINT GROQ_API_BASE RELAY_BASE_URL
		AWS_ENDPOINT_URL_BEDROCK_RUNTIME AWS_BEDROCK_RUNTIME_ENDPOINT FOUNDRY_PROJECT_ENDPOINT
		LANGCHAIN4J_OPEN_AI_CHAT_MODEL_BASE_URL`) {
		want[name] = stub
	}
	env := []string{
		"LLM_TOKEN_LIMIT=4096", "OPENAI_PROXY=http://corporate.test:3128", "all_proxy=socks5://corporate.test:1080",
		"AWS_PROFILE=real", "AWS_SESSION_TOKEN=real",
	}
	for name := range want {
		env = append(env, name+"=real")
	}
	want["LLM_TOKEN_LIMIT"], want["OPENAI_PROXY"], want["all_proxy"] = "4096", stub, stub
	// The file is saved as on Windows, with a line that no loader reads.
	p := newProject(t, "\uFEFFGROQ_API_KEY=real\r\nnot an entry\r\n export MISTRAL_API_KEY = \"real\" # mine\r\n"+
		"#XAI_API_KEY=real\r\nXAI_BASE_URL='https://real.test'\r\n", env...)
	require.NoError(t, os.WriteFile(filepath.Join(p.folder, ".env.local"),
		[]byte("GEMINI_API_KEY=real\nAWS_BEARER_TOKEN_BEDROCK=real"), 0o600))
	want["AWS_BEARER_TOKEN_BEDROCK"] = "" // if it were absent, a loader would bring the real one back
	want["GROQ_API_KEY"] = dummy
	want["MISTRAL_API_KEY"] = dummy
	want["GEMINI_API_KEY"] = dummy
	want["XAI_BASE_URL"] = stub

	file := filepath.Join(t.TempDir(), "env")
	p.grade([]string{"--scenario", "plain-answer"}, agent("env="+file)...)
	seen := map[string]string{}
	for _, pair := range lines(t, file) {
		name, value, _ := strings.Cut(pair, "=")
		if seen[name] = value; strings.HasPrefix(value, stub) {
			seen[name] = stub
		}
	}
	assert.Subset(t, seen, want)
	assert.NotContains(t, seen, "AWS_PROFILE")
	assert.NotContains(t, seen, "AWS_SESSION_TOKEN")
	assert.NotContains(t, seen, "XAI_API_KEY")
	assert.NoDirExists(t, filepath.Dir(seen["SSL_CERT_FILE"]))
}

func TestWithListenTheCommandIsFreeAndTheServiceCanBeConfined(t *testing.T) {
	t.Parallel()
	p, address := newProject(t, "GROQ_API_KEY=real-key-from-the-file"), freeAddress(t)
	flags := []string{"--listen", address, "--scenario", "plain-answer"}
	free := p.run(flags, agent("reports-to=http://service.test/ask")...).Assert(t, icmd.Success)
	assert.Contains(t, p.left(), "GET http://service.test/ask")

	_, export, _ := strings.Cut(free.Stderr(), "\n  export ")
	export, _, _ = strings.Cut(export, "\n")
	assert.Contains(t, export, "GROQ_API_KEY=relay-dummy-key")
	got := p.grade(flags, slices.Concat([]string{"env"}, strings.Fields(export),
		agent("url=http://first.test/v1", "reports-to=https://traces.test/"))...)
	assert.Equal(t, record.Pass, got.Cells[0].Verdict)
	assert.Equal(t, []string{"traces.test"}, got.RefusedHosts)
	assert.Empty(t, p.left())
}

func TestNoCredentialReachesTheEvidence(t *testing.T) {
	t.Parallel()
	const stripe, password, fromFile, unnamed = "sk_live_4eC39HqLyjWDarjtT1zdp7dc", "p<ss&w0rd'x",
		"only-in-the-dotenv-77", "n0tInAnyVariable"
	p := newProject(t, "MAIL_PASSWORD="+fromFile, "STRIPE_SECRET_KEY="+stripe, "DB_PASSWORD="+password,
		"DATABASE_URL=postgres://app:hunter2@db.test/shop", "APP_SECRET=standard")
	// In the last line, the key straddles the place where relay clips it.
	trace := `echo "$DATABASE_URL $DB_PASSWORD amqp://guest:$(echo n0tIn)AnyVariable@queue.test $(cat .env)";
		echo "::error::$STRIPE_SECRET_KEY"
		printf 'KeyError: %0165d%s\n' 0 "$STRIPE_SECRET_KEY"`
	failing := slices.Concat([]string{
		"sh", "-c", `"$@" 2>/dev/null || { (` + trace + `) >&2; exit 1; }`, password,
	}, agent("passes-on=STRIPE_SECRET_KEY"))
	flags := []string{
		"--call", "get_time", "--scenario", "http-500-after-tool", "--scenario", "one-call", "--fail-on", "loud",
	}
	outputs := map[string]string{
		"terminal": p.run(append(flags, "--html", "grade.html", "--junit", "grade.xml"), failing...).
			Assert(t, icmd.Expected{ExitCode: 1}).Combined(),
		"JSON":  p.run(append(flags, "--json"), failing...).Combined(),
		"probe": p.run(flags, "sh", "-c", trace).Assert(t, icmd.Expected{ExitCode: 2, Err: "db.test/shop"}).Combined(),
	}
	for _, name := range []string{"grade.html", "grade.xml"} {
		outputs[name] = strings.Join(lines(t, filepath.Join(p.folder, name)), "\n")
	}
	for name, output := range outputs {
		assert.Contains(t, output, "[key hidden]", name)
		assert.NotRegexp(t, `(?m)^\s*::error`, strings.Join([]string{outputs["terminal"], outputs["probe"]}, "\n"))
		for _, part := range []string{stripe[:10], stripe[20:], "w0rd", "hunter2", fromFile, unnamed} {
			assert.False(t, strings.Contains(output, part), "%s holds %s", name, part)
		}
	}
	assert.Contains(t, outputs["JSON"], `"class": "standard"`)
}

func TestAnAgentOnAVendorsSDKIsGradedUnchanged(t *testing.T) {
	t.Parallel()
	testdata, _ := filepath.Abs("testdata")
	for program, path := range map[string]string{
		"gemini.py": "google-adk", "converse.py": "strands-py", "gemini.mjs": "strands", "converse.mjs": "strands",
	} {
		t.Run(program, func(t *testing.T) {
			t.Parallel()
			api, language, _ := strings.Cut(program, ".")
			folder := filepath.Join(testenv.Root(), "framework", path)
			interpreter, installed := filepath.Join(folder, ".venv/bin/python"), ".venv"
			if language == "mjs" {
				interpreter, installed = "node", "node_modules"
			}
			testenv.Need(t, lacking("`make paths ONLY="+path+"`", "test", "-d", filepath.Join(folder, installed)))
			// Left to it, each of these would send the SDK to look for credentials, or to Vertex.
			p := newProject(t, "", "AWS_PROFILE=production", "GOOGLE_GENAI_USE_VERTEXAI=true")
			got := p.grade([]string{
				"--call", `get_weather={"city":"Paris"}`, "--scenario", "one-call", "--scenario", "empty-answer",
			}, interpreter, filepath.Join(testdata, program), folder)
			assert.Equal(t, api, got.API)
			assert.Equal(t, record.Pass, verdicts(got)["one-call"])
			assert.Equal(t, record.Silent, verdicts(got)["empty-answer"])
			assert.Empty(t, got.RefusedHosts)
			assert.Empty(t, p.left())
		})
	}
}
