-- A database as schema version 1 wrote it. It never changes; each later version adds a file of its own.
PRAGMA application_id = 1399346036;
PRAGMA user_version = 1;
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
INSERT INTO run VALUES(1,'nightly',1798761600000,'csv','navi21','','','1b8fd96','main','',1,1,2,1,89454717955,'','');
CREATE TABLE run_property (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL, -- label, path, include, exclude, environment or setting
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;
INSERT INTO run_property VALUES(1,0,'label','','scheduled');
CREATE TABLE run_statistic (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    is_hash INTEGER NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;
INSERT INTO run_statistic VALUES(1,0,'Instrs',0);
INSERT INTO run_statistic VALUES(1,1,'Cycles',0);
INSERT INTO run_statistic VALUES(1,2,'Hash',1);
CREATE TABLE run_part (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    position INTEGER NOT NULL,
    app TEXT NOT NULL,
    chunks TEXT NOT NULL, -- a JSON array of chunk ids
    PRIMARY KEY (run, position)
);
INSERT INTO run_part VALUES(1,0,'post','[1]');
CREATE TABLE chunk (
    id INTEGER PRIMARY KEY,
    checksum INTEGER NOT NULL,
    results TEXT NOT NULL -- a JSON array of [shader, stage, 0 or [status, note], value...]
);
INSERT INTO chunk VALUES(1,-1387606074,'[["blur.frag","fs",0,120,1.5,255],["trace.rgen","rgen",["unsupported","no ray tracing"]]]');
CREATE INDEX chunk_by_checksum ON chunk (checksum);
CREATE VIEW stored_row AS
SELECT run.id AS run_id, run.name AS run, run_part.app AS app, result.value AS cells
FROM run
CROSS JOIN run_part ON run_part.run = run.id
CROSS JOIN json_each(run_part.chunks) AS used
CROSS JOIN chunk ON chunk.id = used.value
CROSS JOIN json_each(chunk.results) AS result;
CREATE VIEW shaders AS
SELECT run, app,
    json_extract(cells, '$[0]') AS shader,
    json_extract(cells, '$[1]') AS stage,
    coalesce(json_extract(cells, '$[2][0]'), 'ok') AS status,
    coalesce(json_extract(cells, '$[2][1]'), '') AS note
FROM stored_row;
CREATE VIEW results AS
SELECT run, app, shader, stage, statistic, iif(is_hash, printf('0x%016x', cell), cell) AS value
FROM (
    SELECT stored_row.run AS run, app, is_hash,
        json_extract(cells, '$[0]') AS shader,
        json_extract(cells, '$[1]') AS stage,
        run_statistic.name AS statistic,
        json_extract(cells, '$[' || (run_statistic.position + 3) || ']') AS cell
    FROM stored_row
    CROSS JOIN run_statistic ON run_statistic.run = run_id)
WHERE cell IS NOT NULL;
