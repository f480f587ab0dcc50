package shaderstat.harness.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.commit.GitSnapshot;
import shaderstat.corpus.compiler.WrittenCommand;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.runner.ChosenShaders;
import shaderstat.harness.runner.Runner;
import shaderstat.reports.diff.SourceChanges;
import shaderstat.reports.diff.Unmeasured;
import shaderstat.stats.Run;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.source.RunPair;

/** Goes through all that differs between two states of a corpus, and has each change measured or named. */
final class ChangeAccount {
    private final Corpus before;
    private final Corpus after;
    private final Commits commits;
    private final boolean built;

    ChangeAccount(Corpus before, Corpus after, Commits commits) {
        this.before = before;
        this.after = after;
        this.commits = commits;
        this.built = commits.sourceAfter().build() != null;
    }

    TwoSides.Measured complete(List<Run> runs, @Nullable ChosenShaders only, Runner runner, Backend backend)
            throws IOException {
        List<RunPair> pairs = new TwoSides.Measured(runs, null).pairs();
        MovedSources moved = movedSources();
        SideFiles sides = new SideFiles(before.paths(), after.paths(), () -> {
            Map<String, String> renames = new HashMap<>(moved.productRenames());
            renames.putAll(commits.renames(commits.sourceAfter().paths()));
            return renames;
        });
        ShaderEdits shaders =
                new ShaderEdits(before.jobs(), after.jobs(), name -> SourceFiles.anyDiffers(name, after, sides));
        Set<InputFile> read = sourcesRead();
        Path top = commits.top();
        if (top != null && commits.isAfterOnDisk()) {
            SideChecks checks = new SideChecks(top, pairs.get(0));
            checks.requireUpdatedSubmodules(commits.before().commit(), after.paths(), read);
            checks.requireFilesBefore(
                    sides, shaders, before.snapshot().orElseThrow().lacksSubmodules());
        }

        List<ShaderEdits.Edit> edits = shaders.measured(pairs, sides);
        ConstantVariants variants = ConstantVariants.of(edits, shaders.added(pairs.get(0), sides));
        FailedShaders failed = FailedShaders.of(pairs, shaders);
        UnreadSources unread = new UnreadSources(sides, built);
        List<Unmeasured> unmeasured = new ArrayList<>();
        try (SourceFiles files = new SourceFiles(sides, read)) {
            unmeasured.addAll(unread.find(list(files), failed.sources(), before.jobs(), after.jobs()));
        }
        unmeasured.addAll(DroppedLines.find(
                ChangedLines.of(edits, shaders), after.jobs(), jobs -> allCompile(jobs, runner, backend)));
        unmeasured.addAll(variants.leftOut());
        if (only != null) {
            unmeasured.addAll(notChosen(only));
        }
        unmeasured.addAll(moved.unmeasured());
        unmeasured.addAll(editedCommands());

        List<String> notes = new ArrayList<>(commits.notes());
        notes.addAll(variants.notes());
        return new TwoSides.Measured(
                variants.compile(runner, backend, runs),
                new SourceChanges(
                        sides,
                        commits.top() != null,
                        shaders::isEdited,
                        row -> failed.isMeasuredElsewhere(row, unread),
                        unmeasured,
                        notes));
    }

    /** For the first GPU's side after. */
    private static boolean allCompile(List<Job> jobs, Runner runner, Backend backend) {
        RunTable table = runner.run(backend, List.of(new Runner.Request(jobs, 1)))
                .tables()
                .get(0);
        return table.count(Status.OK) == table.size();
    }

    private MovedSources movedSources() throws IOException {
        Path top = commits.top();
        if (top == null) {
            return MovedSources.none();
        }
        return MovedSources.find(
                before,
                before.snapshot().orElseThrow().copy(),
                after,
                after.snapshot().map(GitSnapshot::copy).orElse(top),
                () -> commits.renames(List.of(top)));
    }

    private List<Unmeasured> editedCommands() throws IOException {
        Set<List<WrittenCommand>> compared = new HashSet<>();
        List<Unmeasured> edited = new ArrayList<>();
        for (Map.Entry<String, WrittenCommand> source : new TreeMap<>(after.commands()).entrySet()) {
            WrittenCommand was = before.commands().get(source.getKey());
            WrittenCommand is = source.getValue();
            if (was != null && compared.add(List.of(was, is)) && is.differsFrom(was)) {
                String reason = "the command or script that compiles " + source.getKey() + " was edited, and both sides"
                        + " were compiled with today's, since no command is taken from another commit";
                edited.add(new Unmeasured(ProjectConfig.FILE_NAME, reason, true));
            }
        }
        return edited;
    }

    /** The edited and added shaders that {@code --only} leaves out. */
    private List<Unmeasured> notChosen(ChosenShaders only) {
        Set<Fingerprint> known = new HashSet<>();
        before.jobs().forEach(job -> job.stages().forEach(stage -> known.add(stage.content())));
        Set<Job> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        chosen.addAll(only.select(List.of(before.jobs(), after.jobs())).get(1));
        List<Unmeasured> unmeasured = new ArrayList<>();
        for (Job job : after.jobs()) {
            for (JobStage stage : chosen.contains(job) ? List.<JobStage>of() : job.stages()) {
                if (!known.contains(stage.content())) {
                    unmeasured.add(new Unmeasured(job.nameOf(stage), "edited or added, and left out by --only", true));
                }
            }
        }
        return unmeasured;
    }

    /** Every source and include that a shader of the side after reads. */
    private Set<InputFile> sourcesRead() {
        Set<InputFile> files = new HashSet<>();
        after.jobs().forEach(job -> job.stages().forEach(stage -> files.addAll(stage.files())));
        files.removeIf(file -> FileKind.of(file.name()).isCompiled());
        return files;
    }

    private List<SourceFiles.SourcePair> list(SourceFiles files) throws IOException {
        files.addCorpus(after);
        Path top = commits.top();
        if (top != null && !built) {
            files.addRepository(
                    before.snapshot().orElseThrow().copy(),
                    after.snapshot().map(GitSnapshot::copy).orElse(top),
                    SideFiles.rootOf(after.paths().get(0)));
        }
        return files.entries(before);
    }
}
