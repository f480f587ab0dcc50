# Shader statistics: a gate on every proposed change, and a nightly dashboard. Include this file in .gitlab-ci.yml.
spec:
  inputs:
    stage:
      description: Any stage of your pipeline. The jobs wait for none of yours.
      default: test
    pages:
      description: Publish the dashboard as the project's Pages site, in place of any that it has.
      type: boolean
      default: false
---
.shaderstat:
  stage: $[[ inputs.stage ]]
  image: debian:trixie
  timeout: 1h
  inherit:
    default: [tags]
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive

# It has no `rules`, on purpose. One that named merge requests would start a second pipeline, without those of your
# jobs that have no rules, and only that pipeline would block the merge. If your tests do have rules, give it theirs.
shader-gate:
  extends: .shaderstat
  needs: []
  cache:
    key: shaderstat-$CI_COMMIT_REF_SLUG
    paths: [shaderstat.db.cache]
    when: always
  script:
    - sh ci/shaderstat/install.sh
    - base=$(sh ci/shaderstat/gitlab.sh base)
    # GitLab shows a merge request's annotations only if its target has a report too.
    - if [ -z "$base" ]; then mkdir -p shader-report && echo '[]' >shader-report/codequality.json && exit 0; fi
    - sh ci/shaderstat/gate.sh "$base" || verdict=$?
    - sh ci/shaderstat/gitlab.sh comment || echo "The comment could not be posted."
    - exit "${verdict:-0}"
  artifacts:
    when: always
    expose_as: Shader report
    paths: [shader-report/report.html]
    reports:
      junit: shader-report/junit.xml
      codequality: shader-report/codequality.json

shader-shard:
  extends: .shaderstat
  needs: []
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  parallel: 4
  script:
    - sh ci/shaderstat/install.sh
    - mkdir -p shards
    - shaderstat run --name "nightly-$CI_PIPELINE_IID" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --db "shards/$CI_NODE_INDEX.db" --no-cache
  artifacts:
    when: always
    paths: [shards/*.db]
    expire_in: 1 week

shader-dashboard:
  extends: .shaderstat
  needs: [shader-shard]
  rules:
    # A night that broke a budget, or on which nothing compiled, belongs on the dashboard too.
    - if: $CI_PIPELINE_SOURCE == "schedule" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: always
  # Two at once would each add a night to the same history, and one of the nights would be lost.
  resource_group: shaderstat-history
  cache:
    key: shaderstat-dashboard
    paths: [shader-dashboard/]
  script:
    - sh ci/shaderstat/install.sh
    - sh ci/shaderstat/gitlab.sh get-history
    - sh ci/shaderstat/publish.sh
    - sh ci/shaderstat/gitlab.sh put-history
    - rm -rf public && cp -R shader-dashboard public
  pages: $[[ inputs.pages ]]
  artifacts:
    paths: [public/]
