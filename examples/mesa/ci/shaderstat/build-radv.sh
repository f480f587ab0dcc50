#!/bin/sh
# Builds RADV and its drm-shim from the Mesa tree $1, into a folder $2 that can be moved between jobs.
set -eu
build=$(mktemp -d)
trap 'rm -rf "$build"' EXIT

meson setup "$build" "$1" --buildtype=release \
    -Dvulkan-drivers=amd -Dgallium-drivers= -Dplatforms= -Dllvm=disabled -Dopengl=false -Dtools=drm-shim
ninja -C "$build"

mkdir -p "$2"
cp "$build/src/amd/vulkan/libvulkan_radeon.so" "$build/src/amd/drm-shim/libamdgpu_noop_drm_shim.so" "$2"
echo '{"file_format_version": "1.0.0", "ICD": {"library_path": "./libvulkan_radeon.so", "api_version": "1.3.0"}}' \
    >"$2/icd.json"
