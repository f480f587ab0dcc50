package shaderstat.harness.profile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.ir.Origin;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.EmbeddedSources;
import shaderstat.stats.git.Git;

/**
 * A source file of a stage: one that it is compiled from, or one that its SPIR-V holds as debug information.
 *
 * @param name as {@link #nameOf} gives it for an instruction
 * @param content equal for equal texts
 * @param input the file itself, unless the text is from the SPIR-V
 */
public record ShaderFile(
        String name, Object content, @Nullable InputFile input) {
    /** The stage's own file first. None for SPIR-V that does not hold its source or cannot be read. */
    public static List<ShaderFile> of(JobStage stage) {
        List<InputFile> files = stage.files();
        if (!files.isEmpty() && !files.get(0).name().toLowerCase(Locale.ROOT).endsWith(".spv")) {
            return files.stream()
                    .map(file -> new ShaderFile(file.name(), file.content(), file))
                    .toList();
        }
        try {
            return EmbeddedSources.of(stage.load().module()).entrySet().stream()
                    .map(source -> new ShaderFile(withoutRoot(source.getKey()), source.getValue(), null))
                    .toList();
        } catch (ShaderException unreadable) {
            return List.of();
        }
    }

    /** The file that an instruction comes from; empty if it has no line. */
    public static String nameOf(Origin origin) {
        return origin.line() <= 0 ? "" : withoutRoot(Objects.requireNonNullElse(origin.file(), "(unnamed)"));
    }

    /** Reports hold no absolute paths, so of one that a compiler wrote only the last folder stays. */
    private static String withoutRoot(String written) {
        String name = written.replace('\\', '/');
        boolean absolute = name.startsWith("/") || name.startsWith(":/", 1);
        return absolute
                ? name.substring(name.lastIndexOf('/', name.lastIndexOf('/') - 1) + 1)
                        .replaceFirst("^/", "")
                : name;
    }

    public String text() {
        return input == null ? content.toString() : input.text();
    }

    public boolean isManifest() {
        return input != null && input.role() == InputFile.Role.MANIFEST;
    }

    /** From the top of the repository that holds it, or else just its name. */
    public String path() {
        Path file = input == null
                ? null
                : input.path().map(path -> path.toAbsolutePath().normalize()).orElse(null);
        Path top = null;
        for (Path folder = file; folder != null && top == null; folder = folder.getParent()) {
            // A submodule has a file of this name, and its lines are found under its place in the outer repository.
            top = Files.isDirectory(folder.resolve(".git")) || isLinkedWorkTree(folder) ? folder : null;
        }
        return top == null || file == null
                ? name
                : top.relativize(file).toString().replace('\\', '/');
    }

    private static boolean isLinkedWorkTree(Path folder) {
        return Files.isRegularFile(folder.resolve(".git"))
                && Git.ask(folder, "rev-parse", "--show-superproject-working-tree")
                        .isBlank();
    }
}
