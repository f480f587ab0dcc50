package shaderstat.harness.explain;

import java.util.HashMap;
import java.util.Map;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.Job;
import shaderstat.corpus.JobStage;
import shaderstat.harness.CorpusSource;
import shaderstat.ir.UserException;
import shaderstat.reports.diff.Row;
import shaderstat.stats.RunInfo;

/** Finds the shaders of stored runs again. Each corpus is scanned once, however many runs and shaders share it. */
final class Sources implements AutoCloseable {
    private record Scanned(Corpus corpus, String fingerprint) {}

    private final Map<CorpusSource, Scanned> scans = new HashMap<>();

    /** Whether every shader of the corpus is as it was. A run keeps no fingerprint of a single one. */
    boolean isUnchanged(RunInfo run) {
        return scan(run).fingerprint().equals(run.corpus().fingerprint());
    }

    /** The job that gave the row. A driver names stages in its own way, so a stage that is not found is no fault. */
    Job jobOf(Subject subject) {
        Row row = subject.row();
        Job found = null;
        for (Job job : scan(subject.run()).corpus().jobs()) {
            boolean named = job.app().equals(row.app()) && job.shader().equals(row.shader());
            if (named && (found == null || job.stages().stream().anyMatch(stage -> isRow(stage, row)))) {
                found = job;
            }
        }
        if (found == null) {
            throw gone(subject);
        }
        return found;
    }

    JobStage stageOf(Subject subject) {
        return jobOf(subject).stages().stream()
                .filter(stage -> isRow(stage, subject.row()))
                .findFirst()
                .orElseThrow(() -> gone(subject));
    }

    private static boolean isRow(JobStage stage, Row row) {
        return stage.label().equals(row.stage());
    }

    private static UserException gone(Subject subject) {
        return new UserException(subject.row().name() + " is no longer in "
                + String.join(", ", subject.run().corpus().paths()) + ", where " + subject.quotedRun() + " found it");
    }

    private Scanned scan(RunInfo run) {
        return scans.computeIfAbsent(CorpusSource.of(run), source -> {
            try {
                Corpus corpus = source.scan();
                return new Scanned(corpus, corpus.fingerprint().toString());
            } catch (UserException e) {
                throw new UserException("the shaders of '" + run.name() + "' cannot be read again: " + e.getMessage());
            }
        });
    }

    @Override
    public void close() {
        scans.values().forEach(scanned -> scanned.corpus().close());
    }
}
