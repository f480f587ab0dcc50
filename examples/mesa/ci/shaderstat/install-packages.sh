#!/bin/sh
# What building RADV and running shaderstat need on Debian or Ubuntu, and any further packages given.
set -eu
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    bison build-essential ca-certificates curl default-jre-headless flex git git-lfs glslang-tools jq libdrm-dev \
    libelf-dev libexpat1-dev libvulkan1 meson pkgconf python3-mako python3-packaging python3-yaml zlib1g-dev "$@"
