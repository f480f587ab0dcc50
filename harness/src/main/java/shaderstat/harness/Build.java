package shaderstat.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.Job;
import shaderstat.ir.Stage;
import shaderstat.passes.Pass;
import shaderstat.stats.Status;

/** Says which build of shaderstat this is. */
public final class Build {
    /** A class from each module that has a say in every back end's results. */
    private static final List<Class<?>> SHARED = List.of(Stage.class, Job.class, Status.class, Build.class);

    private static @Nullable Fingerprint whole;
    private static @Nullable Fingerprint shared;

    private Build() {}

    public static String version() {
        return Objects.requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    /** Covers the code and data that are running, so nobody has to remember to raise a version after editing a pass. */
    public static synchronized Fingerprint fingerprint() {
        if (whole == null) {
            whole = withCode(new Hasher().put(withoutPasses()), List.of(Pass.class));
        }
        return whole;
    }

    /** All that a real driver's results depend on, so that they outlive an edit to the built-in compiler. */
    public static synchronized Fingerprint withoutPasses() {
        if (shared == null) {
            shared = withCode(new Hasher(), SHARED);
        }
        return shared;
    }

    private static Fingerprint withCode(Hasher hasher, List<Class<?>> modules) {
        try {
            for (Class<?> member : modules) {
                addCode(hasher, codeOf(member));
            }
            return hasher.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The jar or the folder that a class was loaded from. */
    static Path codeOf(Class<?> member) {
        return Path.of(URI.create(
                member.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    private static void addCode(Hasher hasher, Path jarOrFolder) throws IOException {
        if (!Files.isDirectory(jarOrFolder)) {
            hasher.putFile(jarOrFolder);
            return;
        }
        try (Stream<Path> files = Files.walk(jarOrFolder)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                hasher.put(jarOrFolder.relativize(file).toString()).putFile(file);
            }
        }
    }
}
