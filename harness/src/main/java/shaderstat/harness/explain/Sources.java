package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Subject;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** Finds the shaders of stored runs again. Each corpus is scanned once, however many runs and shaders share it. */
final class Sources implements AutoCloseable {
    /** A corpus, or else the trouble that kept it from being read. */
    private record Scanned(List<Job> jobs, String fingerprint, String trouble) {
        boolean isOf(RunInfo run) {
            return fingerprint.equals(run.corpus().fingerprint());
        }
    }

    private final Map<CorpusSource, Scanned> scans = new HashMap<>();
    private final List<Corpus> opened = new ArrayList<>();

    /** Whether every shader of the corpus is as it was. A run keeps no fingerprint of a single one. */
    boolean isUnchanged(RunInfo run) {
        return scan(run).isOf(run);
    }

    /** Whether the files on disk have changed, and the run's commit stands in for them. */
    boolean isFromCommit(RunInfo run) {
        return isUnchanged(run) && !scan(CorpusSource.of(run)).isOf(run);
    }

    /** The job that gave the row. A driver names stages in its own way, so a stage that is not found is no fault. */
    Job jobOf(RunInfo run, Row row) {
        Scanned scanned = scan(run);
        if (!scanned.trouble().isEmpty()) {
            throw new InputException("the shaders of '" + run.name() + "' cannot be read again: " + scanned.trouble());
        }
        Job found = null;
        for (Job job : scanned.jobs()) {
            boolean named = job.app().equals(row.app()) && job.shader().equals(row.shader());
            if (named && (found == null || job.stages().stream().anyMatch(stage -> isRow(stage, row)))) {
                found = job;
            }
        }
        if (found == null) {
            throw Subject.gone(run, row);
        }
        return found;
    }

    private static boolean isRow(JobStage stage, Row row) {
        return stage.label().equals(row.stage());
    }

    /** The files on disk, unless they have changed and the run's commit has them as they were: a baseline's often do. */
    private Scanned scan(RunInfo run) {
        CorpusSource source = CorpusSource.of(run);
        Scanned scanned = scan(source);
        String commit = run.origin().commit();
        if (!scanned.isOf(run) && source.commit().isEmpty() && !commit.isEmpty()) {
            Scanned committed = scan(new CorpusSource(source.paths(), source.include(), source.exclude(), commit));
            return committed.isOf(run) ? committed : scanned;
        }
        return scanned;
    }

    private Scanned scan(CorpusSource source) {
        return scans.computeIfAbsent(source, key -> {
            try {
                Corpus corpus = source.scan();
                opened.add(corpus);
                return new Scanned(corpus.jobs(), corpus.fingerprint().toString(), "");
            } catch (InputException e) {
                return new Scanned(List.of(), "", String.valueOf(e.getMessage()));
            }
        });
    }

    @Override
    public void close() {
        opened.forEach(Corpus::close);
    }
}
