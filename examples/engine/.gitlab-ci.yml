include:
  - local: ci/shaderstat/gitlab.yml
    inputs:
      pages: true
