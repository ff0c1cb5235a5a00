#!/bin/sh
# Usage: render.sh FOLDER
# Renders the chart for kustomize. `make manifests` calls this from the root.
set -eu

render() {
  folder=$target/$1
  shift
  mkdir -p "$folder"
  {
    echo '# Rendered from helm/classmesh by "make manifests". Do not edit: patch it in kustomization.yaml.'
    helm template classmesh helm/classmesh --namespace classmesh --skip-tests \
      --set secrets.existingSecret=classmesh-secrets "$@"
  } >"$folder/classmesh.yaml"
}

target=$1
render trial
render production --values helm/classmesh/values-production.yaml
