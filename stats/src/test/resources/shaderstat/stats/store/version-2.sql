-- A database as schema version 2 wrote it. It never changes; each later version adds a file of its own.
PRAGMA application_id = 1399346036;
PRAGMA user_version = 2;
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
INSERT INTO run VALUES(1,'nightly',1798761600000,'csv','navi21','','','1b8fd96','main','',1,1,2,1,-8019377630127655190,'','');
CREATE TABLE run_property (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL, -- label, path, include, exclude, environment or setting
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, position)
) WITHOUT ROWID;
INSERT INTO run_property VALUES(1,0,'label','','scheduled');
CREATE TABLE shader (
    id INTEGER PRIMARY KEY,
    app TEXT NOT NULL,
    name TEXT NOT NULL,
    stage TEXT NOT NULL,
    UNIQUE (app, name, stage)
);
INSERT INTO shader VALUES(1,'post','blur.frag','fs');
INSERT INTO shader VALUES(2,'post','trace.rgen','rgen');
CREATE TABLE statistic (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL, -- number, hash or timing
    UNIQUE (name, kind)
);
INSERT INTO statistic VALUES(1,'Instrs','number');
INSERT INTO statistic VALUES(2,'Cycles','number');
INSERT INTO statistic VALUES(3,'Hash','hash');
CREATE TABLE result (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE, -- of the other columns
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    fingerprint INTEGER -- of what was compiled, where that is known
, value_1, value_2, value_3);
INSERT INTO result VALUES(1,X'aed801346225774f945d7bd0b4a9c1ea','ok','',NULL,120,1.5,255);
INSERT INTO result VALUES(2,X'f09ca6968c58bca3c852f0e8d28f5cd1','unsupported','no ray tracing',NULL,NULL,NULL,NULL);
CREATE TABLE run_result (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    shader INTEGER NOT NULL,
    result INTEGER NOT NULL,
    PRIMARY KEY (run, shader)
) WITHOUT ROWID;
INSERT INTO run_result VALUES(1,1,1);
INSERT INTO run_result VALUES(1,2,2);
CREATE TABLE run_column (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE, -- the statistic's, so that a query by name finds it in one step
    position INTEGER NOT NULL,
    statistic INTEGER NOT NULL REFERENCES statistic,
    PRIMARY KEY (run, position),
    UNIQUE (name, run)
) WITHOUT ROWID;
INSERT INTO run_column VALUES(1,'Instrs',0,1);
INSERT INTO run_column VALUES(1,'Cycles',1,2);
INSERT INTO run_column VALUES(1,'Hash',2,3);
ANALYZE sqlite_schema;
INSERT INTO sqlite_stat1 VALUES('run','sqlite_autoindex_run_1','400 1');
INSERT INTO sqlite_stat1 VALUES('shader','sqlite_autoindex_shader_1','100000 2000 2 1');
INSERT INTO sqlite_stat1 VALUES('result','sqlite_autoindex_result_1','600000 1');
INSERT INTO sqlite_stat1 VALUES('run_result','run_result','40000000 100000 1');
INSERT INTO sqlite_stat1 VALUES('run_column','run_column','10000 25 1');
INSERT INTO sqlite_stat1 VALUES('run_column','sqlite_autoindex_run_column_2','10000 400 1');
ANALYZE sqlite_schema;
CREATE VIEW shaders AS
SELECT run.name AS run, shader.app AS app, shader.name AS shader, shader.stage AS stage, status, note
FROM run
JOIN run_result ON run_result.run = run.id
JOIN shader ON shader.id = run_result.shader
JOIN result ON result.id = run_result.result;
CREATE VIEW results AS
SELECT run.name AS run, shader.app AS app, shader.name AS shader, shader.stage AS stage,
    run_column.name AS statistic, iif(run_column.statistic < 2, value_1, iif(run_column.statistic < 3, value_2, iif(value_3 IS NULL, NULL, printf('0x%016x', value_3)))) AS value
FROM run
JOIN run_column ON run_column.run = run.id
JOIN run_result ON run_result.run = run.id
JOIN shader ON shader.id = run_result.shader
JOIN result ON result.id = run_result.result
WHERE value IS NOT NULL;
