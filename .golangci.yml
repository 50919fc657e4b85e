version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, lll, misspell, unconvert]
  exclusions:
    rules:
      # A struct tag cannot be wrapped.
      - linters: [lll]
        source: 'help:"'
      # A path's counted files are as gofmt leaves them, so that no other rule moves one path's count.
      - linters: [lll]
        path: '^(framework|handrolled)/'
  settings:
    lll: {line-length: 120, tab-width: 4}
    depguard:
      # A group of internal/ imports only the groups before it. Tests may import any.
      rules:
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          deny: &internal [{pkg: github.com/relay/relay/internal/, desc: it is not above this group}]
          allow: [&base github.com/relay/relay/internal/base]
        record:
          files: ["**/internal/record/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, &record github.com/relay/relay/internal/record]
        wire:
          files: ["**/internal/wire/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, &wire github.com/relay/relay/internal/wire]
        eventlog:
          files: ["**/internal/eventlog/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, &eventlog github.com/relay/relay/internal/eventlog]
        scenario:
          files: ["**/internal/scenario/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, &scenario github.com/relay/relay/internal/scenario]
        provider:
          files: ["**/internal/provider/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, &provider github.com/relay/relay/internal/provider]
        path:
          files: ["**/internal/path/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, *provider, &path github.com/relay/relay/internal/path]
        judge:
          files: ["**/internal/judge/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, *provider, *path, &judge github.com/relay/relay/internal/judge]
        lab:
          files: ["**/internal/lab/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, *provider, *path, *judge, &lab github.com/relay/relay/internal/lab]
        study:
          files: ["**/internal/study/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, *provider, *path, *judge, *lab, &study github.com/relay/relay/internal/study]
        show:
          files: ["**/internal/show/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow: [*base, *record, *wire, *eventlog, *scenario, *provider, *path, *judge, *lab, *study, &show github.com/relay/relay/internal/show]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
