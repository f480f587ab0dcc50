# shaderstat with Mesa's drivers and shims, for AMD, NVIDIA, Adreno and Apple with no GPU.
#   podman build -t shaderstat .
#   podman run --rm -v "$PWD:/work" shaderstat compare shaders --before-corpus main --backend vulkan --gpu navi31,ad102,a750,m1
FROM debian:trixie-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends default-jdk-headless maven
COPY . /source
WORKDIR /source
RUN mvn -B -q -Dquick -Dmaven.test.skip package \
    && mkdir /opt/shaderstat && cp -r shaderstat jvm.options harness/target/lib /opt/shaderstat

# Stable Debian has shims for AMD and NVIDIA only.
FROM debian:forky-slim
RUN apt-get update && apt-get install -y --no-install-recommends default-jre-headless git \
        mesa-vulkan-drivers mesa-drm-shim libegl1 libgl1-mesa-dri libopengl0 \
    && rm -rf /var/lib/apt/lists/* \
    && git config --system safe.directory /work
COPY --from=build /opt/shaderstat /opt/shaderstat
# The first start prepares for quick ones.
RUN ln -s /opt/shaderstat/shaderstat /usr/local/bin/shaderstat && shaderstat gpus
WORKDIR /work
ENTRYPOINT ["shaderstat"]
