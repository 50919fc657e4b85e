#!/usr/bin/env bash
# Runs a command against a real model on this machine.
#
#   scripts/with-local-model.sh COMMAND [ARGUMENT...]
#
# COMMAND gets RELAY_BASE_URL, RELAY_MODEL and RELAY_SERVER, and its exit status
# becomes the script's. A failure to install or start exits with 125.
#
# The first run installs Ollama from conda-forge and SmolLM2 from Hugging Face
# under ${XDG_CACHE_HOME:-$HOME/.cache}/relay/live. It downloads 3.4 GB, needs
# 12 GB while it converts the weights, and keeps 1.8 GB. An interrupted install
# resumes; delete the folder to start again. Later runs need no network, and
# 3 GB of memory. Written for Linux.
set -euo pipefail

readonly ollama_version=0.24.0
# The smallest SmolLM2 that was trained to call tools.
readonly repository=HuggingFaceTB/SmolLM2-1.7B-Instruct
readonly revision=31b70e2e869a7173562077fd711b654946d38674
readonly quantization=q8_0
readonly model=smollm2-1.7b-instruct:$quantization
readonly files=(
	994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea:config.json
	87b916edaaab66b3899b9d0dd0752727dff6666686da0504d89ae0a6e055a013:generation_config.json
	2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52:special_tokens_map.json
	9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c:tokenizer.json
	4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df:tokenizer_config.json
	f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8:model.safetensors
)

# The model's own chat template has no tools. The instructions and the call
# format here are adapted from its model card (Apache-2.0). The card has no
# format for results, and the model echoes tagged ones instead of answering, so
# they go back as a user turn in prose.
modelfile() {
	cat <<'MODELFILE'
FROM ./weights
PARAMETER stop <|im_end|>
PARAMETER num_ctx 4096
TEMPLATE """<|im_start|>system
{{ if .System }}{{ .System }}{{ else }}You are a helpful assistant.{{ end }}
{{- if .Tools }}

You are an expert in composing functions. You are given a question and a set of possible functions.
Based on the question, you will need to make one or more function/tool calls to achieve the purpose. 

You have access to the following tools:
<tools>[{{ range $i, $t := .Tools }}{{ if $i }}, {{ end }}{{ json $t }}{{ end }}]</tools>

The output MUST strictly adhere to the following format, and NO other text MUST be included.
The example format is as follows. Please make sure the parameter type is correct.
<tool_call>[
{"name": "func_name1", "arguments": {"argument1": "value1", "argument2": "value2"}},
... (more tool calls as required)
]</tool_call>
{{- end }}<|im_end|>
{{ $results := false }}
{{- range .Messages }}
{{- if eq .Role "tool" }}
{{- if not $results }}<|im_start|>user
{{ end }}{{ $results = true }}The result of {{ or .ToolName "the function" }} is: {{ .Content }}
{{ else if ne .Role "system" }}
{{- if $results }}<|im_end|>
{{ end }}{{ $results = false }}<|im_start|>{{ .Role }}
{{ .Content }}
{{- if .ToolCalls }}<tool_call>[
{{ range $i, $c := .ToolCalls }}{{ if $i }},
{{ end }}{"name": "{{ $c.Function.Name }}", "arguments": {{ json $c.Function.Arguments }}}{{ end }}
]</tool_call>{{ end }}<|im_end|>
{{ end }}
{{- end }}
{{- if $results }}
Now answer my question in plain English, using these results.<|im_end|>
{{ end }}<|im_start|>assistant
"""
MODELFILE
	# The server's threads spin while they wait for each other, so on two cores
	# any other work stalls them both.
	if (($(nproc) <= 2)); then echo 'PARAMETER num_thread 1'; fi
}

# The system prompt and tools of package spec. Reading them takes a small CPU
# longer than a whole reply, so the warm-up leaves them in the server's prompt
# cache. If they drift from spec, the first request is slower and no more.
warm_up_request() {
	cat <<JSON
{"model": "$model", "max_tokens": 1,
 "messages": [
  {"role": "system", "content": "You are a precise assistant. Use the tools for arithmetic, \
the current time and web pages. Answer briefly from their results."},
  {"role": "user", "content": "Hello"}],
 "tools": [
  {"type": "function", "function": {"name": "calculator",
   "description": "Evaluate an arithmetic expression exactly. Supports + - * / % ** and parentheses.",
   "parameters": {"type": "object", "required": ["expression"],
    "properties": {"expression": {"type": "string", "description": "The expression, such as (2 + 3) * 4"}}}}},
  {"type": "function", "function": {"name": "now_utc",
   "description": "Return the current UTC time in RFC 3339 format.",
   "parameters": {"type": "object", "properties": {}}}},
  {"type": "function", "function": {"name": "live_fetch",
   "description": "Fetch a web page with HTTP GET and return its text.",
   "parameters": {"type": "object", "required": ["url"],
    "properties": {"url": {"type": "string", "description": "The full http or https URL"}}}}}]}
JSON
}

say() { printf 'with-local-model: %s\n' "$*" >&2; }

die() {
	say "$@"
	exit 125
}

die_with_log() {
	tail -n 20 "$scratch/server.log" >&2
	die "$1; the end of the server's log is above"
}

need() { command -v "$1" >/dev/null || die "$1 is not on PATH: $2"; }

# run runs a command and waits for it. Bash holds traps back while a foreground
# command runs, so this one goes in the background, with its input and signals restored.
run() {
	local status=0
	(
		trap - INT QUIT
		exec "$@"
	) <&0 &
	child=$!
	wait "$child" || status=$?
	child=
	return "$status"
}

# on_signal lets the running command finish its own shutdown, then exits with its status.
on_signal() {
	local signal=$1 status=$2 child_status=0
	if [[ $child ]]; then
		# A terminal has already sent Ctrl-C to the command, and a second one often means "force".
		if [[ $signal != INT ]] || ! [[ -t 0 || -t 2 ]]; then
			kill -s "$signal" "$child" 2>/dev/null || true
		fi
		wait "$child" || child_status=$?
		if [[ $command_started ]]; then status=$child_status; fi
	fi
	exit "$status"
}

clean_up() {
	trap '' INT TERM HUP
	stop_server
	rm -rf "$scratch"
}

# start_server serves the model store $1, and sets server and address.
start_server() {
	local deadline=$((SECONDS + 60))
	: >"$scratch/server.log"
	# setsid: a process group to stop, which Ctrl-C does not reach before COMMAND is done.
	# env -i: the user's own Ollama settings, keys and proxies stay out.
	# NO_CLOUD: no remote models, web search or fetching of model recommendations.
	# NOPRUNE: runs share the store, so none may tidy it.
	# NEW_ENGINE: the engine that the template was tested on.
	setsid env -i PATH="$PATH" HOME="$scratch" TMPDIR="$scratch" \
		OLLAMA_HOST=127.0.0.1:0 OLLAMA_MODELS="$1" OLLAMA_KEEP_ALIVE=-1 \
		OLLAMA_NO_CLOUD=1 OLLAMA_NOPRUNE=1 OLLAMA_NEW_ENGINE=1 \
		"$ollama" serve </dev/null >>"$scratch/server.log" 2>&1 9>&- &
	server=$!
	while :; do
		address=$(sed -n 's/.*msg="Listening on \(127\.0\.0\.1:[0-9]*\) .*/\1/p' "$scratch/server.log")
		if [[ $address ]] && curl -qfs --noproxy '*' -m 5 -o /dev/null "http://$address/api/version"; then
			return
		fi
		kill -0 "$server" 2>/dev/null || die_with_log "the server exited while starting"
		((SECONDS < deadline)) || die_with_log "the server was not ready within 60 s"
		sleep 0.2
	done
}

stop_server() {
	[[ $server ]] || return 0
	local deadline=$((SECONDS + 5))
	kill -TERM -- "-$server" 2>/dev/null || kill -TERM "$server" 2>/dev/null || true
	while kill -0 -- "-$server" 2>/dev/null && ((SECONDS < deadline)); do sleep 0.1; done
	kill -KILL -- "-$server" 2>/dev/null || true
	wait "$server" 2>/dev/null || true
	server=
}

# A conda prefix cannot be moved into place, so a stamp marks it as complete.
install_server() {
	need micromamba \
		"install it (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html) and run again"
	say "installing Ollama $ollama_version from conda-forge"
	rm -rf "$prefix"
	run micromamba create --quiet --yes --root-prefix "$cache/mamba" --prefix "$prefix" \
		--override-channels --channel conda-forge "ollama=$ollama_version=cpu*" </dev/null >&2 ||
		die "micromamba could not install Ollama; run again to retry"
	rm -rf "$cache/mamba"
	touch "$prefix/.installed"
}

has_sum() { [[ -f $2 && $(sha256sum <"$2") == "$1 "* ]]; }

# download fetches the model's file $2 to $3, which exists only once it has the SHA-256 $1.
download() {
	local sum=$1 name=$2 target=$3 progress=--silent
	if [[ -f $target ]]; then return; fi
	if [[ -t 2 ]]; then progress=--progress-bar; fi
	if ! has_sum "$sum" "$target.part"; then
		run curl --fail --location --show-error "$progress" --retry 3 --continue-at - \
			--connect-timeout 30 --speed-limit 1024 --speed-time 300 --output "$target.part" \
			"${HF_ENDPOINT:-https://huggingface.co}/$repository/resolve/$revision/$name" </dev/null ||
			die "could not download $name; run again to resume, or delete $target.part to start it over"
		if ! has_sum "$sum" "$target.part"; then
			rm -f "$target.part"
			die "$name had the wrong checksum and was deleted; run again to retry"
		fi
	fi
	mv "$target.part" "$target"
}

# The store is built under another name and renamed when complete.
install_model() {
	local source=$cache/download-$revision partial=$cache/model.partial file blob
	need sha256sum "install coreutils"
	say "downloading $repository (3.4 GB)"
	mkdir -p "$source/weights"
	for file in "${files[@]}"; do
		download "${file%%:*}" "${file#*:}" "$source/weights/${file#*:}"
	done

	say "converting it to $quantization, which takes a few minutes"
	modelfile >"$source/Modelfile"
	rm -rf "$partial"
	mkdir "$partial"
	start_server "$partial"
	if ! run env -i HOME="$scratch" OLLAMA_HOST="$address" "$ollama" create "$model" \
		--quantize "$quantization" --file "$source/Modelfile" </dev/null >"$scratch/create.log" 2>&1; then
		tail -n 1 "$scratch/create.log" >&2
		die_with_log "could not convert the model (it needs 12 GB free in $cache)"
	fi
	stop_server

	# Ollama leaves 7 GB of inputs and intermediate weights behind.
	for blob in "$partial"/blobs/sha256-*; do
		grep -rqF "${blob##*/sha256-}" "$partial/manifests" || rm "$blob"
	done
	sync "$partial"/blobs/*
	mv "$partial" "$store"
	rm -rf "$source"
}

install_once() {
	if [[ -f $prefix/.installed && -d $store ]]; then return; fi
	need flock "install util-linux"
	{ mkdir -p "$cache" && exec 9>"$cache/lock"; } || die "cannot write to $cache; set XDG_CACHE_HOME to another folder"
	if ! flock --nonblock 9; then
		say "waiting for another run to finish installing"
		run flock 9
	fi
	[[ -f $prefix/.installed ]] || install_server
	[[ -d $store ]] || install_model
	exec 9>&-
}

usage="usage: $0 COMMAND [ARGUMENT...]"
case ${1-} in
-h | --help)
	echo "$usage"
	exit 0
	;;
'' | -*)
	echo "$usage" >&2
	exit 2
	;;
esac
if ! type -P -- "$1" >/dev/null; then
	say "$1: command not found"
	exit 127
fi
need curl "install it with your package manager"
need setsid "install util-linux"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/relay/live
[[ $cache == /* ]] || cache=$PWD/$cache
prefix=$cache/ollama-$ollama_version
ollama=$prefix/bin/ollama
# Named after all that shapes it, so that an edit above never meets a stale model.
store=$cache/model-$({ echo "$ollama_version $revision $model" && modelfile; } | cksum | cut -d ' ' -f 1)

child='' server='' address='' command_started=''
scratch=$(mktemp -d)
trap clean_up EXIT
trap 'on_signal HUP 129' HUP
trap 'on_signal INT 130' INT
trap 'on_signal TERM 143' TERM

install_once
say "starting Ollama $ollama_version and loading $model"
start_server "$store"
warm_up_request >"$scratch/warm-up.json"
run curl -q --fail --silent --show-error --noproxy '*' --max-time 600 --output /dev/null \
	--header 'Content-Type: application/json' --data-binary "@$scratch/warm-up.json" \
	"http://$address/v1/chat/completions" </dev/null ||
	die_with_log "the model did not answer (it needs 3 GB of memory; delete $cache to reinstall)"

export RELAY_BASE_URL=http://$address/v1 RELAY_MODEL=$model RELAY_SERVER="ollama $ollama_version"
say "ready at $RELAY_BASE_URL after $SECONDS s"
command_started=1
run "$@"
