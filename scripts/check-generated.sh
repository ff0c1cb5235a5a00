#!/bin/sh
# Fails if the committed code differs from what proto/ generates.
set -eu

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
gateway/web/node_modules/.bin/buf generate --output "$fresh"
for folder in classmesh/v1 classmesh/bus/v1 gateway/web/src/gen; do
  diff -rq -x __init__.py -x __pycache__ "$fresh/$folder" "$folder" || {
    echo "Generated code is out of date. Run: make generate" >&2
    exit 1
  }
done
