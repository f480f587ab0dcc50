# RADV's statistics for each commit of a branch of Mesa. This is the whole pipeline of a project of its own.

variables:
  MESA_URL:
    description: The repository that has the branch.
  MESA_BRANCH:
    description: The branch to measure.
  MESA_TARGET:
    value: main
    description: The branch of that repository which it starts from.
  FOSSILS_URL:
    description: The repository whose fossils/ folder is the corpus.

series:
  image: debian:trixie
  timeout: 3h
  rules:
    - if: $MESA_URL && $MESA_BRANCH && $FOSSILS_URL
  cache:
    paths: [shaderstat.db.cache]
    when: always
  before_script:
    # Mesa follows meson and libdrm more closely than Debian's stable release does.
    - |
      if ! command -v shaderstat >/dev/null; then
        sed -i 's/^Suites: trixie trixie-updates$/& trixie-backports/' /etc/apt/sources.list.d/debian.sources
        apt-get update -qq
        apt-get install -qq --no-install-recommends -t trixie-backports bison build-essential ca-certificates curl \
          default-jre-headless flex git git-lfs glslang-tools libdrm-dev libelf-dev libexpat1-dev libvulkan1 meson \
          pkgconf python3-mako python3-packaging python3-yaml zlib1g-dev
        curl --fail --silent --show-error --location "${SHADERSTAT_URL:?set it to the address of the archive}" | tar -xz -C /opt
        ln -s /opt/shaderstat-*/shaderstat /usr/local/bin/
      fi
  script:
    - git clone --quiet --depth=1 -- "$FOSSILS_URL" fossil-db
    - git clone --quiet --no-checkout -- "$MESA_URL" mesa
    - cd mesa
    - >-
      shaderstat series "origin/$MESA_TARGET..origin/$MESA_BRANCH" --config ../shaderstat.toml --mesa build
      --build 'meson setup --reconfigure build --buildtype=release -Dvulkan-drivers=amd -Dgallium-drivers= -Dplatforms=
      -Dllvm=disabled -Dopengl=false -Dtools=drm-shim && ninja -C build' -o ../series.txt || verdict=$?
    - cat ../series.txt
    - exit "${verdict:-0}"
  artifacts:
    when: always
    paths: [series.txt]
