# RADV's statistics for a Mesa tree: a gate on merge requests, and a nightly dashboard.
# CI/CD variables: SHADERSTAT_URL, FOSSILS_URL, FOSSILS_COMMIT, and a masked GITLAB_TOKEN for the comment.

.shaderstat:
  image: debian:trixie
  before_script:
    - command -v java >/dev/null || ci/shaderstat/install-packages.sh glab
    - export PATH="$PWD/.shaderstat:$PATH"
    - ci/shaderstat/install.sh .shaderstat

.nightly:
  extends: .shaderstat
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"

shader-gate:
  extends: .shaderstat
  stage: test
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  cache:
    key: shaderstat-$CI_MERGE_REQUEST_IID
    paths: [baseline/]
    when: always
  script:
    # A merged-results pipeline has all of the target branch in it, and only then is the first of these set.
    - base=${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}
    - ci/shaderstat/gate.sh "$base" || verdict=$?
    - ci/shaderstat/comment-gitlab.sh || echo "The comment could not be posted."
    - exit "${verdict:-0}"
  artifacts:
    when: always
    expose_as: Shader report
    paths: [shader-report/report.html]
    reports:
      junit: shader-report/junit.xml

# Built once, since shards of different builds are not merged.
radv:
  extends: .nightly
  stage: build
  script:
    - ci/shaderstat/build-radv.sh . radv
  artifacts:
    paths: [radv/]
    expire_in: 1 day

shader-shard:
  extends: .nightly
  stage: test
  needs: [radv]
  parallel: 4
  script:
    - mkdir -p shards
    - ci/shaderstat/fetch-fossils.sh
    - ci/shaderstat/run-radv.sh radv --name "nightly-$CI_PIPELINE_IID" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
      --db "shards/$CI_NODE_INDEX.db" --no-cache
  artifacts:
    paths: [shards/*.db]
    expire_in: 1 week

pages:
  extends: .nightly
  stage: deploy
  needs: [shader-shard]
  # Two at once would each add a night to the same history, and one of the nights would be lost.
  resource_group: shaderstat-history
  cache:
    key: shaderstat-dashboard
    paths: [history.db, public/]
  script:
    - ci/shaderstat/history-gitlab.sh get
    - ci/shaderstat/publish.sh
    - ci/shaderstat/history-gitlab.sh put
  artifacts:
    paths: [public/]
