CREATE TABLE shader (
    id INTEGER PRIMARY KEY,
    app TEXT NOT NULL,
    name TEXT NOT NULL,
    stage TEXT NOT NULL,
    UNIQUE (app, name, stage)
);

CREATE TABLE statistic (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind TEXT NOT NULL, -- number, hash or timing
    UNIQUE (name, kind)
);

-- A result is stored once, however many shaders and runs have it. Statistic N adds the column value_N.
CREATE TABLE result (
    id INTEGER PRIMARY KEY,
    digest BLOB NOT NULL UNIQUE, -- of the other columns
    status TEXT NOT NULL,
    note TEXT NOT NULL,
    fingerprint INTEGER -- of what was compiled, where that is known
);

-- Only the run is a foreign key: to check the others on removal, SQLite would need an index as large as the table.
-- A timing has its column here: it differs in every run, and in `result` would keep runs from sharing anything.
CREATE TABLE run_result (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    shader INTEGER NOT NULL,
    result INTEGER NOT NULL,
    PRIMARY KEY (run, shader)
) WITHOUT ROWID;

CREATE TABLE run_column (
    run INTEGER NOT NULL REFERENCES run ON DELETE CASCADE,
    name TEXT NOT NULL COLLATE NOCASE, -- the statistic's, so that a query by name finds it in one step
    position INTEGER NOT NULL,
    statistic INTEGER NOT NULL REFERENCES statistic,
    PRIMARY KEY (run, position),
    UNIQUE (name, run)
) WITHOUT ROWID;

DROP VIEW IF EXISTS shaders;

CREATE VIEW shaders AS
SELECT run.name AS run, shader.app AS app, shader.name AS shader, shader.stage AS stage, status, note
FROM run
JOIN run_result ON run_result.run = run.id
JOIN shader ON shader.id = run_result.shader
JOIN result ON result.id = run_result.result;

-- The shape of a large history, so that SQLite plans for one whatever the file holds today.
ANALYZE sqlite_schema;

INSERT INTO sqlite_stat1 VALUES
    ('run', 'sqlite_autoindex_run_1', '400 1'),
    ('shader', 'sqlite_autoindex_shader_1', '100000 2000 2 1'),
    ('result', 'sqlite_autoindex_result_1', '600000 1'),
    ('run_result', 'run_result', '40000000 100000 1'),
    ('run_column', 'run_column', '10000 25 1'),
    ('run_column', 'sqlite_autoindex_run_column_2', '10000 400 1');
