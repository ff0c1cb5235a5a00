#!/bin/sh
# Usage: provide.sh uv|node|chromium|postgres|minio|nats|kubernetes|seaweedfs|prometheus|traefik|compose|buildah
# Gets a tool that the machine lacks. The Makefile calls this from the root, with .tools/bin on PATH.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
fail() { echo "$1" >&2; exit 1; }

link() {
  mkdir -p .tools/bin
  ln -sf "../$1" .tools/bin/
  hash -r
}

apt_install() {
  sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  # One broken source fails the update, though the source that matters may be fine.
  $sudo apt-get update -qq || true
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
}

provide_uv() {
  if uv --version >/dev/null 2>&1; then return; fi
  echo "Getting uv..."
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install --quiet --upgrade --target .tools/uv uv
  else
    if ! python3 -m ensurepip --version >/dev/null 2>&1; then
      has apt-get || fail "Install Python 3 with pip, or uv, and run make again."
      apt_install python3-venv
    fi
    python3 -m venv --clear .tools/uv
    .tools/uv/bin/pip install --quiet uv
  fi
  link uv/bin/uv
}

provide_node() {
  if has npm && node scripts/node-is-new-enough.js 2>/dev/null; then return; fi
  echo "Getting Node.js..."
  rm -rf .tools/node
  if ! { has micromamba && micromamba create -q -y -p "$PWD/.tools/node" -c conda-forge 'nodejs>=24,<25'; }; then
    provide_uv
    uv venv --quiet --clear .tools/node
    uv pip install --quiet --python .tools/node --requirement scripts/node-requirement.txt
  fi
  link node/bin/node
  link node/bin/npm
}

provide_chromium() {
  if has chromium; then return; fi
  echo "Getting Chromium..."
  # Ubuntu's package is a snap, which cannot read the tests' temporary folders.
  if grep -qx 'ID=debian' /etc/os-release 2>/dev/null; then
    apt_install chromium fonts-noto-cjk
    return
  fi
  if has apt-get; then .venv/bin/playwright install-deps chromium; fi
  .venv/bin/playwright install --no-shell chromium
  program=$(.venv/bin/python -c '
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)')
  mkdir -p .tools/bin
  # On macOS the program must be started from inside its bundle, so a link would not do.
  printf '#!/bin/sh\nexec "%s" "$@"\n' "$program" >.tools/bin/chromium
  chmod +x .tools/bin/chromium
}

from_conda() {
  has micromamba || fail "Install micromamba, or put $1 on PATH, and run make again."
  echo "Getting $1..."
  prefix=$HOME/.cache/classmesh-dev/$1
  shift
  micromamba create -q -y -p "$prefix" -c conda-forge "$@"
}

provide_postgres() {
  if has initdb || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1; then return; fi
  # Run as root, the tests start it as nobody, who cannot enter root's home folder.
  if [ "$(id -u)" = 0 ] && has apt-get; then
    apt_install postgresql-common
    echo 'create_main_cluster = false' >>/etc/postgresql-common/createcluster.conf
    apt_install postgresql
  elif [ ! -x "$HOME/.cache/classmesh-dev/postgres/bin/initdb" ]; then
    from_conda postgres postgresql
  fi
}

provide_minio() {
  has minio || [ -x "$HOME/.cache/classmesh-dev/minio/bin/minio" ] || from_conda minio minio-server
}

# Usage: once FOLDER PROGRAM PACKAGE...
once() {
  folder=$1 program=$2
  shift 2
  [ -x "$HOME/.cache/classmesh-dev/$folder/bin/$program" ] || from_conda "$folder" "$@"
}

# Pinned, because deploy/k8s is compared byte for byte with what Helm renders.
provide_kubernetes() {
  once kubernetes kube-apiserver 'kubernetes-helm=4.2' 'kubernetes-client=1.34' 'kubernetes-server=1.34' etcd
}
provide_seaweedfs() { once seaweedfs weed seaweedfs; }
provide_traefik() { once traefik traefik traefik; }
provide_compose() { once compose docker-compose docker-compose; }

provide_buildah() {
  if has buildah && has podman && has runc && has debootstrap; then return; fi
  apt_install buildah podman runc debootstrap
}

# Usage: from_debian FOLDER SUITE PACKAGE PATH...
# Only unpacks programs: installing the package would start a service, and the suite need not be this machine's.
from_debian() {
  bin=$HOME/.cache/classmesh-dev/$1/bin suite=$2 package=$3 keys=/usr/share/keyrings/debian-archive-keyring.gpg
  shift 3
  if [ -x "$bin/${1##*/}" ]; then return; fi
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep '/debian/$' | head -1)
  [ -n "$mirror" ] || fail "apt has no Debian source. Put a recent release of $package's programs in $bin."
  echo "Getting $package..."
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial" "$bin"
  echo "deb [signed-by=$keys] $mirror $suite main" >"$work/sources.list"
  aside() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- \
      -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)" "$@"
  }
  (cd "$work" && aside update && aside download "$package" && dpkg-deb -x ./*.deb . && mv "$@" "$bin")
  rm -rf "$work"
}

# A cluster's configuration needs NATS 2.10, and Debian 12 has 2.9.
provide_nats() { from_debian nats trixie nats-server usr/sbin/nats-server; }
provide_prometheus() { from_debian prometheus bookworm prometheus usr/bin/promtool usr/bin/prometheus; }

"provide_$1"
