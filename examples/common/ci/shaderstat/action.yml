name: Set up shaderstat
description: Puts Java and shaderstat on the PATH of a GitHub Actions job.

runs:
  using: composite
  steps:
    - uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 21
    - shell: bash
      run: |
        ci/shaderstat/install.sh "$RUNNER_TEMP/shaderstat"
        echo "$RUNNER_TEMP/shaderstat" >>"$GITHUB_PATH"
