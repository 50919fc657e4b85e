#!/usr/bin/env bash
# Writes to dist/ an archive and a wheel for each OS/ARCH argument, and one npm package for all. `make dist` calls it.
set -euo pipefail
cd "$(dirname "$0")/.."

mkdir -p dist
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT

binaries=()
for platform in "$@"; do
  name="relay-${VERSION//\//-}-${platform/\//-}"
  mkdir "$staging/$name"
  CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/} \
    go build -trimpath -ldflags "-s -w $LDFLAGS" -o "$staging/$name/" ./cmd/relay
  binaries+=("$platform=$(echo "$staging/$name"/relay*)")
  cp -R README.md CHANGELOG.md docs "$staging/$name"
  tar -czf "$staging/$name.tar.gz" -C "$staging" "$name"
  mv "$staging/$name.tar.gz" dist/
  echo "dist/$name.tar.gz"
done
go run ./packaging "$VERSION" dist "${binaries[@]}"
