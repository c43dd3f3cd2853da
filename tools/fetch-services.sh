#!/usr/bin/env bash
# Unpacks Debian's Docker, HAProxy and nginx, and the rest from conda-forge, into .cache/services.
# They are not installed, so that no service of the machine's own is started or changed.
set -euo pipefail
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/services"
mkdir -p "$folder"
cd "$folder"

packages=(docker.io containerd runc tini busybox-static haproxy nginx)
libraries=(iptables libdevmapper1.02.1 libseccomp2 liblua5.3-0 libopentracing-c-wrapper0 libpcre2-8-0)
apt-get install -y -qq --no-install-recommends "${libraries[@]}" >/dev/null
apt-get download -qq "${packages[@]}" 2>/dev/null
for package in *.deb; do
  dpkg -x "$package" .
  rm "$package"
done

if command -v micromamba >/dev/null && [ ! -d podman ]; then
  micromamba create -y -q -p "$folder/podman" -c conda-forge podman=5.8
fi

if command -v micromamba >/dev/null && [ ! -x usr/bin/traefik ]; then
  micromamba create -y -q -p "$folder/traefik" -c conda-forge traefik=3.7 docker-compose=5.5
  ln -sf ../../traefik/bin/{traefik,docker-compose} usr/bin/
fi

# Debian 12 has no ntfy. Without micromamba, put an `ntfy` of your own on PATH.
if command -v micromamba >/dev/null && [ ! -x usr/bin/ntfy ]; then
  micromamba create -y -q -p "$folder/ntfy" -c conda-forge ntfy=2.21
  ln -sf ../../ntfy/bin/ntfy usr/bin/ntfy
fi
