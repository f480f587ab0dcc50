-- Times the documented views on the synthetic year (see docs/nightly.md):  sqlite3 year.db < bench/views.sql
.timer on
.print A join of two runs on one statistic
SELECT count(*), sum(b.value - a.value)
FROM results AS a JOIN results AS b USING (app, shader, stage, statistic)
WHERE a.run = 'night-1' AND b.run = 'night-2' AND statistic = 'Instrs' AND a.value <> b.value;

.print The sum of one statistic
SELECT sum(value) FROM results WHERE run = 'night-2' AND statistic = 'SMEM';

.print The history of one shader
SELECT count(*), min(value), max(value)
FROM results
WHERE app = 'game0' AND shader = (SELECT min(name) FROM shader WHERE app = 'game0') AND statistic = 'Instrs';
