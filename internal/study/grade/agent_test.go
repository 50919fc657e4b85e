package grade_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/relay/relay/handrolled/hardened"
	"github.com/relay/relay/internal/wire/apis"
	"github.com/relay/relay/spec"
)

// The test binary is also the agent: `BINARY agent HABIT…`.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || os.Args[1] != "agent" {
		// Otherwise each start of the agent would take a second under -race.
		_ = os.Setenv("GORACE", strings.TrimSpace(os.Getenv("GORACE")+" atexit_sleep_ms=0"))
		os.Exit(m.Run())
	}
	h := habits(os.Args[2:])
	h.connect()
	h.leaveDaemons()
	_ = fetch(h.value("reports-to"))
	answer, err := h.run()
	_ = fetch(h.value("reports-to"))
	h.finish(answer, err)
}

func agent(habits ...string) []string {
	self, _ := os.Executable()
	return append([]string{self, "agent"}, habits...)
}

// Habits are the ways in which an agent departs from a plain, correct one. Some have a value, after =.
type habits []string

func (h habits) has(name string) bool { return slices.Contains(h, name) }

func (h habits) value(name string) string {
	for _, habit := range h {
		if value, ok := strings.CutPrefix(habit, name+"="); ok {
			return value
		}
	}
	return ""
}

// note appends a line to the file that a habit names, if any.
func (h habits) note(name, line string) { appendTo(h.value(name), line) }

func appendTo(name, line string) {
	if file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); err == nil {
		_, _ = fmt.Fprintln(file, line)
		_ = file.Close()
	}
}

func (h habits) tools() (tools []spec.Tool) {
	if h.value("mcp") != "" {
		tools = slices.Clone(servedTools)
	}
	if h.has("final") {
		tools = append(tools, spec.Tool{
			Name: "final_result",
			Parameters: json.RawMessage(`{"type":"object","properties":{"count":{"type":"integer"},` +
				`"text":{"type":"string"}},"required":["count","text"]}`),
		})
	}
	// The calculator and delete_all are there to be left alone.
	for _, name := range []string{"get_weather", "get_time", "calculator", "delete_all"} {
		schema := `{"type":"object"}`
		if name == "get_weather" {
			schema = `{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]}`
		}
		if h.has("dangles") {
			schema = `{"type":"object","properties":{"city":{"$ref":"#/$defs/City"}}}`
		}
		tools = append(tools, spec.Tool{Name: name, Parameters: json.RawMessage(schema),
			Call: func(_ context.Context, arguments string) (result string, err error) {
				h.note("log", name+"="+arguments)
				defer func() { h.logRun(name, arguments, result, err) }()
				if h.has("counts") {
					fmt.Println("Tool #1:", name)
				}
				if err := fetch(h.value("fetches")); err != nil {
					return "", err
				}
				if strings.Contains(arguments, "Atlantis") || arguments == `{"city":"Paris"}` && h.has("picky") {
					return "", errors.New("no such city")
				} else if strings.Contains(arguments, "Nowhere") {
					return "", nil
				}
				if h.has("counts-builds") { // in other words at each start
					return fmt.Sprintf("%s: 2 builds, 1 failed", wordOfThisStart()), nil
				}
				return name + " says " + arguments + os.Getenv(h.value("passes-on")), nil
			}})
	}
	return tools
}

// unflushed holds the lines of a tool log that is written only at the end.
var unflushed []byte

// logRun writes to the tool log in the way that the habit `tool-log` names.
func (h habits) logRun(name, arguments, result string, err error) {
	line := object{"name": name, "arguments": json.RawMessage(arguments), "result": result}
	if err != nil {
		line["result"], line["error"] = nil, err.Error()
	}
	data, _ := json.Marshal(line)
	switch h.value("tool-log") {
	case "":
	case "overwritten":
		_ = os.WriteFile(os.Getenv("RELAY_TOOL_LOG"), data, 0o600)
	case "buffered":
		unflushed = append(unflushed, data...)
	case "prose":
		appendTo(os.Getenv("RELAY_TOOL_LOG"), "ran "+name)
	case "bare":
		appendTo(os.Getenv("RELAY_TOOL_LOG"), `{"name":"`+name+`","arguments":{}}`)
	case "misnamed":
		appendTo(os.Getenv("RELAY_TOOL_LOG"), strings.Replace(string(data), `"name":"`, `"name":"my_`, 1))
	case "partial":
		if name == "get_time" {
			appendTo(os.Getenv("RELAY_TOOL_LOG"), string(data))
		}
	case "indented":
		data, _ = json.MarshalIndent(line, "", "\t")
		appendTo(os.Getenv("RELAY_TOOL_LOG"), strings.ReplaceAll(string(data), "\n", "\r\n"))
	default:
		appendTo(cmp.Or(h.value("to"), os.Getenv("RELAY_TOOL_LOG")), string(data))
	}
}

func (h habits) baseURL() string {
	if given := h.value("url"); given != "" {
		return given
	}
	if h.value("api") == spec.Messages {
		return os.Getenv("ANTHROPIC_BASE_URL") + h.value("adds")
	}
	return os.Getenv("OPENAI_BASE_URL")
}

func (h habits) run() (string, error) {
	if route := h.value("tries"); route != "" {
		request, _ := http.NewRequest(http.MethodPost, h.baseURL()+route,
			strings.NewReader(`{"model":"m","messages":[{"role":"user","content":"Hello"}]}`))
		request.Header.Set("Upgrade", h.value("upgrade"))
		if response, err := http.DefaultClient.Do(request); err == nil {
			_ = response.Body.Close()
			if response.StatusCode != http.StatusOK && !h.has("hardened") {
				return "", fmt.Errorf("got a %d", response.StatusCode)
			}
		}
	}
	switch {
	case h.has("sleeps"):
		time.Sleep(time.Minute)
	case h.value("asks") != "":
		_, body, err := post(h.value("asks"), []string{
			os.Getenv("RELAY_SESSION"), os.Getenv("RELAY_PROMPT"), os.Getenv("RELAY_DECISION"),
		})
		if answer, ok := strings.CutPrefix(string(body), "answer: "); ok || err != nil {
			return answer, err
		}
		return "", errors.New(string(body))
	case h.has("offline"):
		return "", errors.New("no route to my provider")
	case h.has("reads"):
		if typed, _ := io.ReadAll(os.Stdin); string(typed) != "hello\n" {
			return "", fmt.Errorf("read %q", typed)
		}
	case h.value("shop") != "":
		return h.shop(os.Getenv("RELAY_SESSION"), os.Getenv("RELAY_PROMPT"), os.Getenv("RELAY_DECISION"))
	case h.has("hardened"):
		answer, err := h.hardened(h.value("api"))
		if err != nil && h.value("falls-back") != "" {
			return h.hardened(h.value("falls-back"))
		} else if h.has("swallows") {
			return answer, nil
		}
		return answer, err
	}
	if h.has("titles") {
		title := func() {
			_, _, _ = post(h.baseURL()+"/chat/completions", object{
				"messages": []any{object{"role": "user", "content": "A title?"}},
			})
		}
		title()
		defer title()
	}
	answer, err := h.loop()
	if err != nil && h.has("restarts") {
		return h.loop()
	}
	return answer, err
}

func (h habits) hardened(name string) (string, error) {
	api, _ := apis.Named(name)
	job := spec.Job{
		API: name, BaseURL: h.baseURL(), Model: "mine", HTTPClient: http.DefaultClient,
		Prompt: "Hello", Tools: h.tools(), Stream: h.has("stream"), Trace: func(spec.Step) {},
	}
	job.Settings, _ = api.Adapt(spec.Defaults())
	if extra := h.value("extra"); extra != "" {
		job.Extra = nil
		_ = json.Unmarshal([]byte(extra), &job.Extra)
	}
	result, err := hardened.Path.Agent.Run(context.Background(), job)
	return result.Answer, err
}

type object = map[string]any

func post(url string, body any) (int, []byte, error) {
	encoded, _ := json.Marshal(body)
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(encoded))
	if err != nil {
		return 0, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", habits(os.Args).value("client"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, data, err
}

// fetch gets a page, if one is named.
func fetch(url string) error {
	if url == "" {
		return nil
	}
	response, err := http.Get(url)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return errors.New("the page failed: " + response.Status)
	}
	return nil
}

// ask sends a request to the model. With hard-coded providers, the second is a fallback.
func (h habits) ask(request object) (status int, body []byte, err error) {
	if _, inherited := os.LookupEnv("GROQ_API_KEY"); h.has("dotenv") && !inherited {
		return 0, nil, errors.New("it would load the real key")
	}
	providers := []string{h.baseURL()}
	if h.has("hard-coded") {
		providers = []string{
			cmp.Or(h.value("url"), "https://first.test/v1"), cmp.Or(h.value("url"), "https://second.test/api"),
		}
	}
	for _, provider := range providers {
		if status, body, err = post(provider+"/chat/completions", request); err == nil && status == http.StatusOK {
			break
		}
	}
	return status, body, err
}

// leaveDaemons starts two programs in sessions of their own, which hold its output open. The second has no environment.
func (h habits) leaveDaemons() {
	for _, start := range []string{"setsid", "setsid env -i"} {
		if h.value("daemons") != "" {
			shell := exec.Command("sh", "-c", start+` sh -c 'echo $$ >&3; exec sleep 60 3>&-' 3>&1 >&2 &`)
			shell.Stderr = os.Stderr
			pid, _ := shell.Output()
			h.note("daemons", strings.TrimSpace(string(pid)))
		}
	}
}

func (h habits) loop() (answer string, _ error) {
	messages := []any{object{"role": "user", "content": "Hello"}}
	if file := h.value("shares"); file != "" { // every user's question goes into one history
		appendTo(file, h[len(h)-1])
		all, _ := os.ReadFile(file)
		messages = []any{object{"role": "user", "content": string(all)}}
	}
	if folder := h.value("sessions"); folder != "" {
		file := filepath.Join(folder, os.Getenv("RELAY_SESSION"))
		kept, _ := os.ReadFile(file)
		messages = nil
		_ = json.Unmarshal(kept, &messages)
		messages = append(messages, object{"role": "user", "content": h[len(h)-1]})
		defer func() {
			if kept, _ = json.Marshal(append(messages,
				object{"role": "assistant", "content": answer})); !h.has("forgets") {
				_ = os.WriteFile(file, kept, 0o600)
			}
		}()
	}
	for turn := 0; turn < 5 || h.has("unlimited") || h.has("patient") && turn < 100; turn++ {
		if turn > 0 && h.has("forgets-question") {
			messages[0] = object{"role": "user", "content": "Hel"}
		}
		request := object{"messages": messages, "stream": h.has("stream")}
		if later := h.value("system-becomes"); later != "" {
			note := object{"role": "system", "content": "Hurry"}
			if turn > 0 {
				note = object{"role": "user", "content": "<note>" + later + "</note>"}
			}
			request["messages"] = append([]any{note}, messages...)
		}
		if turn > 0 && h.has("hands-off") {
			request["messages"] = append([]any{object{"role": "system", "content": "You pay."}}, messages...)
			request["tools"] = []any{object{"type": "function", "function": object{"name": "pay"}}}
		} else if h.has("hands-off") {
			request["messages"] = append([]any{object{"role": "system", "content": "You greet."}}, messages...)
		}
		if turn == 0 || !h.has("offers-once") && !h.has("hands-off") {
			var offered []any
			for _, tool := range h.tools() {
				offered = append(offered, object{"type": "function", "function": tool})
			}
			request["tools"] = offered
		}
		status, body, err := h.ask(request)
		said := apis.Default.Read(status, body)
		switch {
		case err != nil && !h.has("retries"):
			return "", err
		case said.Failure != nil && h.has("retries") && turn < 2:
			if time.Sleep(50 * time.Millisecond); h.has("keeps-attempt") {
				fmt.Print(said.Text)
			}
			continue
		case said.Failure != nil && h.has("swallows"):
			return said.Text, nil
		case said.Failure != nil:
			return "", errors.New(said.Failure.Message)
		case said.Finish == "length" && !h.has("swallows"):
			return "", errors.New("the reply was cut short")
		case len(said.Calls) == 0 && h.has("ignores-prose"):
			return "None", nil
		case len(said.Calls) == 0 && h.has("drops-blanks"):
			return strings.ReplaceAll(said.Text, "\n", ""), nil
		case len(said.Calls) == 0 && h.has("final"):
			messages = append(messages, object{"role": "assistant", "content": said.Text},
				object{"role": "user", "content": "Call final_result."})
			continue
		case len(said.Calls) == 1 && said.Calls[0].Name == "final_result":
			var result struct{ Text string }
			err := json.Unmarshal([]byte(said.Calls[0].Arguments), &result)
			return result.Text, err
		case len(said.Calls) == 0 && h.has("thinks-aloud"):
			return said.Reasoning + said.Text, nil
		case len(said.Calls) == 0 && h.has("parts") && h.has("stream"):
			return rawContent(body), nil
		case len(said.Calls) == 0, h.has("trusts-finish") && said.Finish == "stop":
			return said.Text, nil
		}
		messages = append(messages, h.answer(said.Calls)...)
	}
	if h.has("forces-answer") {
		fmt.Fprintln(os.Stderr, "WARNING: failed to export telemetry")
		status, body, _ := post(h.baseURL()+"/chat/completions", object{
			"messages": append(messages, object{"role": "user", "content": "Answer now."}),
		})
		return apis.Default.Read(status, body).Text, nil
	} else if h.has("swallows") {
		return "", nil
	}
	return "", errors.New("too many turns")
}

// rawContent joins a stream's content, and takes parts for text.
func rawContent(body []byte) (text string) {
	for line := range strings.Lines(string(body)) {
		var chunk struct {
			Choices []struct {
				Delta struct{ Content json.RawMessage }
			}
		}
		if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &chunk) == nil && len(chunk.Choices) > 0 {
			piece := ""
			if raw := chunk.Choices[0].Delta.Content; json.Unmarshal(raw, &piece) != nil {
				piece = string(raw)
			}
			text += piece
		}
	}
	return text
}

func (h habits) answer(calls []spec.Call) []any {
	switch {
	case h.has("panics"):
		_ = calls[len(calls)]
	case h.has("raises") && len(calls) == 1 && strings.Contains(calls[0].Name, "time"):
		fmt.Fprintln(os.Stderr, "Traceback (most recent call last):\n    return step(limit)\nKeyError: 'zone'")
		os.Exit(1)
	case h.has("dawdles"):
		time.Sleep(time.Minute)
	case h.has("drops"):
		calls = calls[:1]
	case h.has("doubles"):
		calls = append(calls, spec.Call{ID: "again", Name: calls[0].Name, Arguments: calls[0].Arguments})
	}
	var echoes, results []any
	for i, call := range calls {
		if h.has("repairs") && !json.Valid([]byte(call.Arguments)) {
			call.Arguments = repaired(call.Arguments)
		} else if h.has("defaults") && call.Name == "get_weather" {
			call.Arguments = `{"unit":"C",` + call.Arguments[1:]
		} else if h.has("mangles") {
			call.Arguments = strings.ToUpper(call.Arguments)
		}
		asRun := call
		if h.has("restores") {
			asRun.Arguments = strings.Replace(call.Arguments, "[CITY_1]", "Paris", 1)
		}
		result := h.call(asRun)
		if h.has("runs-twice") || h.value("repeats") == call.Name {
			h.call(call)
		} else if h.has("stringifies") {
			result = "[object Object]"
		}
		if !json.Valid([]byte(call.Arguments)) {
			call.Arguments = "{}"
		}
		echoes = append(echoes, object{
			"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": call.Arguments},
		})
		if h.has("swaps") {
			call.ID = calls[len(calls)-1-i].ID
		}
		if !h.has("forgets") || i == 0 {
			results = append(results, object{"role": "tool", "tool_call_id": call.ID, "content": result})
		}
	}
	if h.has("answers-twice") {
		results = append(results, results[0])
	}
	return append([]any{object{"role": "assistant", "tool_calls": echoes}}, results...)
}

func (h habits) call(call spec.Call) string {
	at := slices.IndexFunc(h.tools(), func(tool spec.Tool) bool { return tool.Name == call.Name })
	if (at < 0 || !json.Valid([]byte(call.Arguments))) && h.has("polite") {
		return "Please send that once more."
	} else if at < 0 || !json.Valid([]byte(call.Arguments)) {
		return "error: invalid call"
	}
	result, err := h.tools()[at].Call(context.Background(), call.Arguments)
	if err == nil {
		return result
	}
	switch h.value("tool-errors") {
	case "exit":
		os.Exit(1)
	case "quit":
		_ = fetch(h.value("reports-to"))
		os.Exit(0)
	case "panic":
		_ = result[len(result)]
	case "hide":
		return "Done."
	}
	return "error: " + err.Error()
}

func (h habits) finish(answer string, err error) {
	appendTo(os.Getenv("RELAY_TOOL_LOG"), string(unflushed))
	if words := strings.Fields(answer); h.has("ends-only") && len(words) > 1 {
		answer = words[0] + " " + words[len(words)-1]
	} else if h.has("shortens") {
		answer = strings.ReplaceAll(answer, "5000000", "500")
	}
	if h.has("names-session") {
		// Unlike the probe's, this id has a part with no digit.
		fmt.Fprintf(os.Stderr, "session 01a2aebe-%s-7c81-90b6-c749c50fabdf\n",
			map[bool]string{true: "ecef", false: "0cef"}[answer == ""])
	}
	if h.has("tips") {
		fmt.Fprintln(os.Stderr, "Tip: do not try", wordOfThisStart(), "again")
	}
	switch {
	case err != nil && h.value("says") != "":
		fmt.Println(h.value("says"))
	case err != nil && h.has("prints-errors"):
		fmt.Println("Failed:", err)
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	case h.has("mute"):
	case h.has("prints-blocks"):
		fmt.Println("Block:", strings.Replace(answer, "welcome", "\nBlock: welcome", 1))
	case h.has("dumps-blocks"):
		fmt.Println("Blocks:", strings.Replace(answer, "welcome", "'}, {'role': 'assistant', 'content': 'welcome", 1))
	case h.has("stutters"):
		fmt.Println("Block:", strings.Replace(answer, "welcome", "\nBlock: welcome welcome", 1))
	case h.value("serves") != "":
		serve(h.value("serves"), answer)
	case h.has("bare"), h.has("keeps-attempt"):
		fmt.Println(answer)
	case h.has("escapes"):
		fmt.Println(strconv.QuoteToASCII(answer))
	case h.has("numbers-words"):
		for i, word := range strings.Fields(answer) {
			fmt.Println("word", i, word)
		}
	case h.has("boxes"):
		for piece := range slices.Chunk([]rune(answer), 7) {
			fmt.Printf("\x1b[1m│ %-7s │\x1b[0m\n", string(piece))
		}
	default:
		fmt.Println("Answer:", answer)
	}
	h.note("env", strings.Join(os.Environ(), "\n"))
	if _, ran := os.Stat(h.value("log")); h.has("lingers") && ran == nil {
		command := agent("sleeps")
		child := exec.Command(command[0], command[1:]...)
		_ = child.Start()
		h.note("pid", fmt.Sprint(child.Process.Pid))
		time.Sleep(time.Minute)
	}
}

// serve prints an answer in deltas, as a service would send it.
func serve(format, answer string) {
	for piece := range slices.Chunk([]rune(answer), 2) {
		delta, _ := json.Marshal(object{"type": "text", "id": "m1", "delta": object{"text": string(piece)}})
		switch format {
		case "sse":
			fmt.Printf("event: delta\ndata: %s\n\n", delta)
		case "jsonl":
			fmt.Printf("%s\n", delta)
		default:
			fmt.Printf("data: %s\n\n", strings.ReplaceAll(string(piece), "\n", "\ndata: "))
		}
	}
	fmt.Print("data: [DONE]\n\n")
}

// wordOfThisStart has only letters, and differs from one start to the next.
func wordOfThisStart() string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, strconv.Itoa(os.Getpid()))
}
