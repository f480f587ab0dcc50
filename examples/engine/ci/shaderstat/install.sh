#!/bin/sh
# Installs, on Debian 13, what the jobs need: Java, Mesa's drivers with their shims, and shaderstat.
set -eu

# Where you keep shaderstat-VERSION.tar.gz. It stands here and not in a CI variable, which a fork's pipeline lacks.
url=${SHADERSTAT_URL:-}

command -v shaderstat >/dev/null && exit
export DEBIAN_FRONTEND=noninteractive

# Debian 13's own Mesa has no shim for Adreno or Apple. Its backports, on the image's own mirror, have both.
sed -i 's/^Suites: trixie trixie-updates$/& trixie-backports/' /etc/apt/sources.list.d/debian.sources
apt-get update -qq
apt-get install -qq --no-install-recommends ca-certificates curl default-jre-headless git jq >/dev/null
apt-get install -qq --no-install-recommends -t trixie-backports mesa-drm-shim mesa-vulkan-drivers >/dev/null

mkdir -p /opt/shaderstat
curl --fail --silent --show-error --location --output /opt/shaderstat.tar.gz \
    "${url:?set it in ci/shaderstat/install.sh}"
tar -xzf /opt/shaderstat.tar.gz -C /opt/shaderstat --strip-components=1
ln -s /opt/shaderstat/shaderstat /usr/local/bin/shaderstat
