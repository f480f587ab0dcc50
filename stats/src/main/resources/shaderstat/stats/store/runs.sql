CREATE TABLE run (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    time_ms INTEGER NOT NULL,
    backend TEXT NOT NULL,
    gpu TEXT NOT NULL,
    revision TEXT NOT NULL,
    build TEXT NOT NULL,
    commit_id TEXT NOT NULL,
    branch TEXT NOT NULL,
    corpus_fingerprint TEXT NOT NULL,
    shard_index INTEGER NOT NULL,
    shard_count INTEGER NOT NULL,
    shaders INTEGER NOT NULL,
    ok INTEGER NOT NULL,
    results_checksum INTEGER NOT NULL,
    gpu_model TEXT NOT NULL,
    revision_text TEXT NOT NULL
);

CREATE TABLE run_property (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL, -- label, path, include, exclude, environment, setting or commit-time
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;
