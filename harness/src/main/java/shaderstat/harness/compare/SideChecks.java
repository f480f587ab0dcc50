package shaderstat.harness.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shaderstat.corpus.commit.Places;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.reports.diff.Pairing;
import shaderstat.reports.diff.Row;
import shaderstat.stats.InputException;
import shaderstat.stats.RunTable;
import shaderstat.stats.Status;
import shaderstat.stats.edit.CodeText;
import shaderstat.stats.edit.FileVersions;
import shaderstat.stats.git.Git;
import shaderstat.stats.name.PathNames;
import shaderstat.stats.source.RunPair;

/**
 * Refuses a comparison in which a side is not what its commit stands for. A shader that fails before for want of a file
 * would pass as mended, and a submodule that was not updated as unchanged.
 */
final class SideChecks {
    private static final String SUBMODULE_MODE = "160000 ";

    private static final Pattern MISSING_FILE = Pattern.compile("(?i)include|not found|cannot open");

    private final Path top;
    private final RunPair runs;

    SideChecks(Path top, RunPair runs) {
        this.top = top;
        this.runs = runs;
    }

    /** Looks at each shader that compiles after only. */
    void requireFilesBefore(FileVersions versions, ShaderEdits edits, boolean lacksSubmodules) {
        RunTable before = runs.before().table();
        RunTable after = runs.after().table();
        Pairing pairing = Pairing.of(runs.before(), runs.after(), versions);
        for (int row = 0; row < after.size(); row++) {
            int old = pairing.rowBefore(row);
            if (old != RunTable.UNMATCHED && before.status(old) != Status.OK && after.status(row) == Status.OK) {
                Row failed = new Row(before, old);
                Job was = edits.jobBefore(failed);
                Job is = edits.jobAfter(new Row(after, row));
                if (was != null && is != null && lacksFile(failed.note(), files(was), files(is), lacksSubmodules)) {
                    throw new InputException("the side before cannot be rebuilt: " + failed.name()
                            + " needs a file that the commit does not bring along (" + failed.note()
                            + "); fetch it, have git ignore it so that it serves both sides, or make it with --build");
                }
            }
        }
    }

    private static List<InputFile> files(Job job) {
        return ShaderEdits.code(job.stages().get(0));
    }

    /** A mistyped include, or a header that the commit forgot and git has since been given, is the commit's own fault. */
    private boolean lacksFile(String error, List<InputFile> was, List<InputFile> is, boolean lacksSubmodules) {
        Set<String> found =
                was.stream().map(file -> PathNames.fileNameOf(file.name())).collect(Collectors.toSet());
        List<String> missing = was.stream()
                .filter(file -> !FileKind.of(file.name()).isCompiled())
                .flatMap(file -> CodeText.includes(file.text()).stream())
                .filter(written -> error.contains(written) && !found.contains(PathNames.fileNameOf(written)))
                .toList();
        if (missing.isEmpty()) {
            return error.contains(LfsPointer.NAME);
        }
        List<Path> paths = is.stream()
                .flatMap(file -> file.path().stream())
                .map(SideFiles::real)
                .toList();
        // An include that now finds a file of this repository never looked for it in a submodule.
        Set<String> kept = is.stream()
                .flatMap(file -> CodeText.includes(file.text()).stream())
                .collect(Collectors.toSet());
        return (lacksSubmodules && !kept.containsAll(missing))
                || paths.stream().skip(1).anyMatch(header -> !isTracked(header))
                || paths.stream().limit(1).anyMatch(own -> missing.stream()
                        .anyMatch(written -> isIgnored(own, written)));
    }

    private boolean isTracked(Path file) {
        return file.startsWith(top)
                && !Git.ask(SideFiles.rootOf(file), "--literal-pathspecs", "ls-files", "--", file.toString())
                        .isEmpty();
    }

    private static boolean isIgnored(Path includer, String written) {
        return !Git.ask(SideFiles.rootOf(includer), "check-ignore", "--", written)
                .isEmpty();
    }

    /** For those that overlap the corpus or hold a file that is read. What a shader did not find may be in any. */
    void requireUpdatedSubmodules(String base, List<Path> corpus, Set<InputFile> read) {
        RunTable table = runs.after().table();
        boolean lacksInclude = IntStream.range(0, table.size())
                .anyMatch(row -> table.status(row) != Status.OK
                        && MISSING_FILE.matcher(table.note(row)).find());
        List<Path> roots = corpus.stream().map(SideFiles::real).toList();
        requireUpdated(
                top,
                base,
                folder -> lacksInclude
                        || roots.stream().anyMatch(root -> root.startsWith(folder) || folder.startsWith(root))
                        || read.stream().flatMap(file -> file.path().stream()).anyMatch(file -> SideFiles.real(file)
                                .startsWith(folder)));
    }

    /**
     * Looks at each submodule that the change moves to another commit, and that {@code matters}.
     *
     * @param base the commit of {@code top} on the side before
     */
    private static void requireUpdated(Path top, String base, Predicate<Path> matters) {
        if (!Files.exists(top.resolve(".gitmodules"))) {
            return;
        }
        for (String entry : Git.ask(top, "ls-files", "-z", "--stage").split("\0", -1)) {
            if (!entry.startsWith(SUBMODULE_MODE)) {
                continue;
            }
            String name = entry.substring(entry.indexOf('\t') + 1);
            String recorded = entry.substring(SUBMODULE_MODE.length(), entry.indexOf(' ', SUBMODULE_MODE.length()));
            Path folder = Places.of(top, name);
            String old = matters.test(folder) ? Git.ask(top, "rev-parse", "--verify", base + ":" + name) : recorded;
            if (old.equals(recorded)) {
                continue;
            }
            // Work on top of the recorded commit is the user's own edit.
            if (!Files.exists(folder.resolve(".git"))
                    || !Git.ask(folder, "merge-base", recorded, "HEAD").equals(recorded)) {
                throw new InputException(
                        "the side after cannot be read: the submodule " + name + " is not at " + recorded
                                + ", the commit that is recorded for it; run 'git submodule update --init --recursive'");
            }
            requireUpdated(folder, old, matters);
        }
    }
}
