package shaderstat.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import shaderstat.corpus.job.Job;
import shaderstat.ir.Stage;
import shaderstat.passes.Pass;
import shaderstat.reports.Comparison;
import shaderstat.stats.Status;
import shaderstat.stats.UserCache;

/**
 * Copies of the builds of shaderstat that have made runs on this machine, so that {@code explain} can ask the one that
 * made a run. They are in the user's cache folder: a database may come from anywhere, and must name no program to run.
 */
public final class KeptBuilds {
    private static final int MOST_KEPT = 32;

    /** A class from each of our modules. The libraries are not copied, as they seldom change. */
    private static final List<Class<?>> MODULES =
            List.of(Build.class, Pass.class, Stage.class, Job.class, Status.class, Comparison.class);

    private KeptBuilds() {}

    private static Path home() {
        return UserCache.folder().resolve("builds");
    }

    /** Copies the running build, unless that has been done. It appears whole or not at all. */
    public static void keepThisOne() {
        Path kept = home().resolve(Build.fingerprint().toString());
        try {
            if (kept.isAbsolute() && !Files.isDirectory(kept)) {
                Path partial = Files.createTempDirectory(Files.createDirectories(home()), "partial");
                for (Class<?> module : MODULES) {
                    copy(Build.codeOf(module), partial.resolve(module.getSimpleName()));
                }
                Files.move(partial, kept, StandardCopyOption.ATOMIC_MOVE);
                dropOldest();
            }
            Files.setLastModifiedTime(kept, FileTime.from(Instant.now()));
        } catch (IOException | UncheckedIOException noUsableCache) {
            // Then explain says that it cannot show this build's code.
        }
    }

    /** The class path that runs a build, by the fingerprint that its runs record. */
    public static Optional<String> classPath(String fingerprint) {
        if (!home().isAbsolute()
                || !fingerprint.matches("\\p{XDigit}+")
                || !Files.isDirectory(home().resolve(fingerprint))) {
            return Optional.empty();
        }
        Stream<String> modules = MODULES.stream().map(module -> home().resolve(fingerprint)
                .resolve(module.getSimpleName())
                .toString());
        return Optional.of(Stream.concat(modules, Stream.of(System.getProperty("java.class.path")))
                .collect(Collectors.joining(File.pathSeparator)));
    }

    private static void copy(Path jarOrFolder, Path to) throws IOException {
        if (Files.isDirectory(jarOrFolder)) {
            PathUtils.copyDirectory(jarOrFolder, to);
        } else {
            Files.copy(jarOrFolder, to);
        }
    }

    private static void dropOldest() throws IOException {
        try (Stream<Path> builds = Files.list(home())) {
            for (Path old : builds.sorted(
                            Comparator.comparingLong(build -> -build.toFile().lastModified()))
                    .skip(MOST_KEPT)
                    .toList()) {
                PathUtils.deleteDirectory(old);
            }
        }
    }
}
