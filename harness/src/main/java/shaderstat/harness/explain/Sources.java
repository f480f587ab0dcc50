package shaderstat.harness.explain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobIndex;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Subject;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** Finds the shaders of stored runs again. Each corpus is scanned once, however many runs and shaders share it. */
final class Sources implements AutoCloseable {
    /** A corpus, or else the trouble that kept it from being read. */
    private record Scanned(JobIndex jobs, String fingerprint, String trouble) {
        static Scanned of(Corpus corpus) {
            return new Scanned(new JobIndex(corpus.jobs()), corpus.fingerprint().toString(), "");
        }

        List<Job> named(Row row) {
            return jobs.namedOrVariant(row.app(), row.shader());
        }

        boolean isOf(RunInfo run) {
            return fingerprint.equals(run.corpus().fingerprint());
        }
    }

    private final Map<CorpusSource, Scanned> scans = new HashMap<>();
    private final List<Corpus> opened = new ArrayList<>();

    /** By fingerprint. */
    private final Map<String, Scanned> lent = new HashMap<>();

    private final SourceSettings project;

    Sources(SourceSettings project) {
        this.project = project;
    }

    /** Saves scanning a corpus that the caller has open, and will close. */
    void borrow(Corpus corpus) {
        Scanned scanned = Scanned.of(corpus);
        lent.put(scanned.fingerprint, scanned);
    }

    /** Whether every shader of the corpus is as it was. A run keeps no fingerprint of a single one. */
    boolean isUnchanged(RunInfo run) {
        return scan(run).isOf(run);
    }

    /** Whether the files on disk have changed, and the run's commit stands in for them. */
    boolean isFromCommit(RunInfo run) {
        return !lent.containsKey(run.corpus().fingerprint())
                && isUnchanged(run)
                && !scan(CorpusSource.of(run, project)).isOf(run);
    }

    /** The job that gave the row. A driver names stages in its own way, so a stage that is not found is no fault. */
    Job jobOf(RunInfo run, Row row) {
        Scanned scanned = scan(run);
        if (!scanned.trouble().isEmpty()) {
            throw new InputException("the shaders of '" + run.name() + "' cannot be read again: " + scanned.trouble());
        }
        Job found = null;
        for (Job job : scanned.named(row)) {
            if (found == null || job.stages().stream().anyMatch(stage -> isRow(stage, row))) {
                found = job;
            }
        }
        if (found == null) {
            throw Subject.gone(run, row);
        }
        return found;
    }

    /** Finds the stages of a run's rows. A driver may name a stage in its own way, which does no harm if it is alone. */
    Function<Row, Optional<JobStage>> stagesOf(RunInfo run) {
        Scanned scanned = scan(run);
        return row -> {
            List<JobStage> stages = scanned.named(row).stream()
                    .flatMap(job -> job.stages().stream())
                    .toList();
            return stages.stream()
                    .filter(stage -> stages.size() == 1 || isRow(stage, row))
                    .findFirst();
        };
    }

    private static boolean isRow(JobStage stage, Row row) {
        return stage.label().equals(row.stage());
    }

    /** The files on disk, unless they have changed and the run's commit has them as they were: a baseline's often do. */
    private Scanned scan(RunInfo run) {
        Scanned open = lent.get(run.corpus().fingerprint());
        if (open != null) {
            return open;
        }
        CorpusSource source = CorpusSource.of(run, project);
        Scanned scanned = scan(source);
        String commit = run.origin().commit();
        if (!scanned.isOf(run) && source.commit().isEmpty() && !commit.isEmpty()) {
            Scanned committed = scan(new CorpusSource(source.paths(), source.include(), source.exclude(), commit)
                    .withSettings(source.settings()));
            return committed.isOf(run) ? committed : scanned;
        }
        return scanned;
    }

    private Scanned scan(CorpusSource source) {
        return scans.computeIfAbsent(source, key -> {
            try {
                Corpus corpus = source.scan();
                opened.add(corpus);
                return Scanned.of(corpus);
            } catch (InputException e) {
                return new Scanned(new JobIndex(List.of()), "", String.valueOf(e.getMessage()));
            }
        });
    }

    @Override
    public void close() {
        opened.forEach(Corpus::close);
    }
}
