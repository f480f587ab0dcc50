#!/bin/sh
# `shaderstat run` on the driver that build-radv.sh left in the folder $1.
set -eu
driver=$1
shift
# Without the shim, shaderstat uses RADV's null device, as older Mesa trees allow.
shim=$driver/libamdgpu_noop_drm_shim.so
[ ! -f "$shim" ] || set -- --drm-shim "$shim" "$@"
exec shaderstat run --icd "$driver/icd.json" "$@"
