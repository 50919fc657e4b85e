package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"gotest.tools/v3/icmd"

	"github.com/relay/relay/internal/provider"
	"github.com/relay/relay/internal/provider/recording"
	"github.com/relay/relay/internal/provider/stub"
	"github.com/relay/relay/internal/scenario/script"
	"github.com/relay/relay/internal/wire"
	"github.com/relay/relay/internal/wire/apis"
)

// An echoing provider says the secrets in its text and in a call, or else in an error.
type echoing struct {
	secrets          []string
	piece            int
	escapes, refuses bool
}

func (e echoing) answer(request provider.Request) provider.Reply {
	said := "Got " + strings.Join(e.secrets, " and ")
	if e.refuses {
		return provider.Error(request.API, http.StatusUnauthorized, said+" at "+request.HTTP.URL.String())
	}
	played := script.Script{
		Replies: []script.Reply{
			{Text: said, Calls: []script.Call{{Name: "calculator", Arguments: fmt.Sprintf(`{"expression":%q}`, said)}}},
		},
		Answer: said, Delivery: wire.Delivery{Piece: e.piece},
	}
	reply := played.Spell(request.Request, played.Locate(request.Request))
	if e.escapes {
		// Nothing else in the reply has these letters.
		reply.Body = []byte(strings.NewReplacer("Q", `\u0051`, "Z", `\u005a`, "/", `\/`).Replace(string(reply.Body)))
		reply.Writes = []int{len(reply.Body)}
	}
	return provider.Prepared(request, reply, nil)
}

var escape = regexp.MustCompile(`\\+u00([0-9a-fA-F]{2})|%([0-9a-fA-F]{2})|&#x([0-9a-fA-F]{2});|[\\\s]`)

// meaning returns an output without its escapes and line breaks.
func meaning(output string) string {
	return escape.ReplaceAllStringFunc(output, func(found string) string {
		code, err := strconv.ParseUint(strings.Join(escape.FindStringSubmatch(found)[1:], ""), 16, 8)
		if err != nil {
			return ""
		}
		return string(rune(code))
	})
}

// repliesIn returns what the replies of a recording say, with their chunks joined.
func repliesIn(t *testing.T, file string) (said string) {
	traffic, err := recording.ReadFile(file, recording.Options{})
	require.NoError(t, err)
	for _, e := range traffic.Exchanges {
		data, _ := json.Marshal(e.Read(nil).Said)
		said += string(data)
	}
	return said
}

func TestNoSecretReachesAnyOutput(t *testing.T) {
	relay, random := installAlone(t), rand.New(rand.NewPCG(17, 0))
	for round := range 6 {
		const letters = "QZQZ/+-_0123456789abcdefghjk"
		var secrets []string
		for range 3 {
			made := []byte("Q")
			for range 15 + random.IntN(30) {
				made = append(made, letters[random.IntN(len(letters))])
			}
			secrets = append(secrets, string(made))
		}
		e := echoing{secrets: secrets, piece: 1 + random.IntN(12), escapes: random.IntN(2) == 0, refuses: round%4 == 3}
		upstream := httptest.NewServer(provider.Handler(stub.Func(e.answer)))
		api := apis.Names(apis.All)[round%3]
		key := "RELAY_API_KEY=" + secrets[0]
		base := upstream.URL + "/" + url.PathEscape(secrets[0]) + "/v1?sig=" + url.QueryEscape(secrets[1])
		header := "X-Gateway: " + secrets[2]
		flags := []string{
			"--base-url", base, "--header", header, "--model", secrets[0], "--system", "It holds " + secrets[0],
		}
		chosen := append([]string{"--api", api, "--path", "hardened", "--stream=" + fmt.Sprint(round%6 != 5)}, flags...)
		folder := t.TempDir()
		in := func(name string) string { return filepath.Join(folder, name) }

		outputs := map[string]string{}
		run := func(name string, args ...string) {
			outputs[name] = icmd.RunCmd(icmd.Command(relay.binary, args...), icmd.WithEnv(key)).Combined()
		}
		run("run", append([]string{
			"run", "parallel", "--html", in("page.html"), "--record", in("run.json"),
		}, chosen...)...)
		run("run --json", append([]string{"run", "parallel", "--json"}, chosen...)...)
		run("verify", append([]string{"verify", "--out", in("evidence.json")}, chosen...)...)
		run("models", "models", "--base-url", strings.Replace(base, "http", "https", 1), "--header", header)

		t.Setenv("RELAY_API_KEY", secrets[0])
		proxy, kill := serving(t, "stub", "--upstream", base, "--header", header, "--record", in("proxy.json"))
		run("through the proxy", "run", "parallel", "--json", "--stream", "--api", api, "--path", "hardened",
			"--base-url", proxy, "--model", "m")
		outputs["stub"] = kill()
		page, kill := serving(t, append([]string{"serve", "--listen", ":0"}, flags...)...)
		outputs["the API"] = posted(t, strings.TrimSuffix(page, "/")+"/run/hardened",
			fmt.Sprintf(`{"task":"parallel","stream":true,"api":%q}`, api))
		outputs["serve"] = kill()
		upstream.Close()

		for _, name := range []string{"page.html", "run.json", "evidence.json", "proxy.json"} {
			data, err := os.ReadFile(in(name))
			require.NoError(t, err, outputs)
			outputs[name] = string(data)
		}
		outputs["recorded replies"] = repliesIn(t, in("run.json")) + repliesIn(t, in("proxy.json"))
		for name, output := range outputs {
			output = meaning(output)
			if name != "stub" && name != "serve" {
				assert.Contains(t, output, "hidden", "round %d, %s: the echo never got there", round, name)
			}
			for _, hidden := range secrets {
				for at := range len(hidden) - 7 {
					require.False(t, strings.Contains(output, hidden[at:at+8]), "round %d, %s holds a part of %s: %+v",
						round, name, hidden, e)
				}
			}
		}
	}
}

func TestAnInheritedCredentialReachesNoOutput(t *testing.T) {
	const token, password = "ghp_16C7e42F292c6912E7710c838347Ae178B4a", "s3cr3t-w0rd"
	relay := installAlone(t)
	relay.env = append(relay.env, "GITHUB_TOKEN="+token)
	said := token + " and redis://:" + password + "@cache.test"
	relay.write("mine.yaml", fmt.Sprintf("script: one-call\nprompt: %q\nanswer: %q", said, said))
	relay.write("reply.json",
		fmt.Sprintf(`{"choices":[{"message":{"role":"assistant","content":%q},"finish_reason":"stop"}]}`, said))
	t.Setenv("GITHUB_TOKEN", token)
	address, kill := serving(t, "stub", "--scenario", filepath.Join(relay.dir, "mine.yaml"), "--record",
		filepath.Join(relay.dir, "stub.json"))
	relay.run(0, "run", "mine.yaml", "--stream", "--path", "hardened", "--base-url", address, "--model", "m")
	kill()
	for name, output := range map[string]string{
		"run": relay.run(0, "run", "mine.yaml", "--stream", "--json", "--html", "run.html", "--record",
			"run.json").Combined(),
		"matrix": relay.run(0, "matrix", "--path", "handrolled", "--scenario", "mine.yaml", "--json", "--html",
			"matrix.html").Combined() + relay.read("matrix.html"),
		"replay":    relay.run(0, "replay", "reply.json", "--path", "handrolled", "--json").Combined(),
		"error":     relay.run(2, "replay", said).Combined(),
		"page":      relay.read("run.html"),
		"recording": repliesIn(t, filepath.Join(relay.dir, "run.json")) + relay.read("run.json"),
		"stub":      repliesIn(t, filepath.Join(relay.dir, "stub.json")) + relay.read("stub.json"),
	} {
		assert.Contains(t, output, "[key hidden]", name)
		assert.False(t, strings.Contains(output, token[4:14]) || strings.Contains(output, password), name)
	}
}

func TestAKeyThatIsAlsoPastedElsewhereOnThePageIsHidden(t *testing.T) {
	const key = "sk-pasted/in+3-places"
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.RequestURI, http.StatusNotFound)
	}))
	defer upstream.Close()
	page, kill := serving(t, "serve", "--listen", ":0")
	defer kill()
	body := fmt.Sprintf(`{"prompt":%q,"api_key":%[1]q,"model":%[1]q,"base_url":%q}`,
		key, upstream.URL+"/"+url.PathEscape(key))
	for _, route := range []string{
		"/run/handrolled", "/run/handrolled?html", "/run/handrolled?steps", "/run/handrolled?steps&html", "/models",
	} {
		shown := posted(t, page+route, body)
		assert.Contains(t, shown, "[key hidden]", route)
		assert.False(t, strings.Contains(shown, "pasted"), route)
	}
}
