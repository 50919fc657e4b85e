#!/usr/bin/env bash
# Moves the named paths, or all, to their newest releases, and shows the cells that changed. `make upgrade` calls it.
# Exit status: 1 if a path could not be upgraded or a cell got worse.
set -euo pipefail
cd "$(dirname "$0")/.."

out=dist/upgrade
annex=framework/eino-annex
failures=

say() { echo "upgrade: $*" >&2; }

# kind prints how a path pins its packages, or nothing if it is no path.
kind() {
  local folder=framework/$1
  if [ -f "$folder/path.go" ] && [ -f "$folder/go.mod" ]; then echo go
  elif [ -f "$folder/path.go" ]; then echo linked
  elif [ -f "$folder/path.mjs" ]; then echo npm
  elif [ -f "$folder/path.py" ]; then echo python
  fi
}

# Eino's two paths and their annex share one release, so they move as one, under the name eino.
leader() { case $1 in eino-react | eino-annex) echo eino ;; *) echo "$1" ;; esac; }
path_flags() { if [ "$1" = eino ]; then echo --path eino --path eino-react; else echo --path "$1"; fi; }

# pins prints the files that an upgrade of a path may change.
pins() {
  case $(kind "$1") in
  linked) echo go.mod go.sum $annex/go.mod $annex/go.sum ;;
  go) echo "framework/$1"/go.{mod,sum} ;;
  npm) echo "framework/$1"/package{,-lock}.json ;;
  python) echo "framework/$1/requirements.txt" ;;
  esac
}

# go_get moves a module's direct requirements that start with the path's framework: that and its adapters.
# A provider's SDK moves only as far as they ask.
go_get() {
  local framework wanted
  framework=$(sed -n 's/.*Module: *"\([^"]*\)".*/\1/p' "framework/$1/path.go")
  [ -n "$framework" ] || { echo "framework/$1/path.go names no Module"; return 1; }
  wanted=$(awk -v prefix="$framework" \
    '{ sub(/^require /, "") } index($1, prefix) == 1 && !/indirect|=>/ { print $1 "@upgrade" }' "$2/go.mod")
  [ -z "$wanted" ] || go -C "$2" get $wanted
}

move() {
  case $(kind "$1") in
  linked) go_get "$1" . && go mod tidy && go_get "$1" $annex && go -C $annex mod tidy ;;
  go) GOTOOLCHAIN=auto go_get "$1" "framework/$1" && GOTOOLCHAIN=auto go -C "framework/$1" mod tidy ;;
  npm)
    # With --peer, a provider's SDK moves only as far as the framework allows.
    (cd "framework/$1" && npx --yes npm-check-updates@23.1.1 --upgrade --peer &&
      npm install --package-lock-only --ignore-scripts --no-audit --no-fund --omit-lockfile-registry-resolved)
    ;;
  python)
    grep -q '^[^#]' "framework/$1/requirements.in" || return 0
    command -v uv >/dev/null ||
      { echo "pinning Python packages needs uv on PATH: install it, as with \`pipx install uv\`"; return 1; }
    (cd "framework/$1" && uv pip compile --quiet --upgrade --universal --python-version 3.11 \
      --no-header --no-annotate requirements.in -o requirements.txt)
    ;;
  esac
}

# build also starts the path, since an import that is gone shows no sooner in Node.
build() {
  if [ "$(kind "$1")" = linked ]; then
    make --silent build || return
    # The annex requires the root module, so any change there leaves it stale.
    if [ "$1" = eino ] || [ -e bin/relay-path-eino-annex ]; then
      bin/relay paths --build --path eino-annex || return
    fi
  else
    bin/relay paths --build --path "$1" || return
  fi
  bin/relay loc --path "$1" >/dev/null
}

# fail notes what went wrong with a path, with the end of its log as the reason.
fail() {
  failures+="$1 $2 (see $out/$1.log):"$'\n'$(grep . "$out/$1.log" | tail -n 12 | sed 's/^/    /')$'\n'
  say "$1 $2"
}

save() { for file in $(pins "$1"); do mkdir -p "$(dirname "$out/saved/$file")" && cp "$file" "$out/saved/$file"; done; }
restore() { for file in $(pins "$1"); do cp "$out/saved/$file" "$file"; done; }
unchanged() { for file in $(pins "$1"); do cmp -s "$file" "$out/saved/$file" || return 1; done; }

# upgrade succeeds if the path has moved and runs. Otherwise it leaves the path as it was.
upgrade() {
  if ! move "$1" >"$out/$1.log" 2>&1; then
    restore "$1"
    fail "$1" "is as it was: its newest release does not resolve"
    return 1
  fi
  if unchanged "$1"; then
    say "$1 has nothing newer that can be fetched"
    return 1
  elif ! build "$1" >>"$out/$1.log" 2>&1; then
    restore "$1"
    fail "$1" "is put back: its newest release does not build or start"
    build "$1" >"$out/$1.log.restored" 2>&1 || say "$1 does not build as it was, either: see $out/$1.log.restored"
    return 1
  fi
}

play() { bin/relay matrix --api all --json $(path_flags "$1"); }

known=$(for folder in framework/*; do [ -z "$(kind "${folder#*/}")" ] || echo "${folder#*/}"; done)
chosen=$(for name in ${*:-$known}; do leader "$name"; done | sort -u)
for name in $chosen; do
  grep -qxF -- "$name" <<<"$known" || { say "there is no path \"$name\" to upgrade; choose from:" $known; exit 2; }
done

rm -rf $out
mkdir -p $out
make --silent build

# Every path is played before any moves, since the linked paths share their modules.
ready=
for name in $chosen; do
  say "playing $name as it is"
  if { build "$name" && play "$name" >"$out/$name.before.json"; } >"$out/$name.log" 2>&1; then
    ready+=" $name"
  else
    fail "$name" "is left out: it does not run as it is"
  fi
done

moved=
for name in $ready; do
  say "upgrading $name"
  save "$name"
  upgrade "$name" || continue
  moved+=" $name"
  if ! play "$name" >"$out/$name.after.json" 2>>"$out/$name.log"; then
    fail "$name" "has moved, but cannot be played"
  elif ! bin/relay diff "$out/$name".{before,after}.json --markdown "$out/$name.md"; then
    failures+="$name has cells that got worse (see $out/$name.md)"$'\n'
  fi
done

[ -z "$moved" ] || say "moved:$moved. Now run \`make record golden\`, and check the lines that their causes cite."
[ -z "$failures" ] || { printf '\n%s' "$failures" >&2; exit 1; }
