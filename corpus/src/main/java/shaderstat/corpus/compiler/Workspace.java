package shaderstat.corpus.compiler;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.corpus.tree.Scratch;
import shaderstat.ir.ShaderException;
import shaderstat.stats.name.PathNames;

/**
 * The files of one run of an external compiler. It reads the sources where they are, unless they are in a zip archive,
 * are edited, or name an include in the wrong letter case; then it gets copies.
 */
final class Workspace implements Closeable {
    private static final Pattern PLACE = Pattern.compile("^(.+?)(:\\d+)(?::\\d+)?(?=:)");

    private final SourceProgram program;
    private final Path folder;
    private final Path scratch;
    private final Map<Path, String> names = new HashMap<>();
    private Path root;
    private Path input;

    private Workspace(SourceProgram program, Path folder, Path scratch) {
        this.program = program;
        this.folder = folder;
        this.scratch = scratch;
        root = scratch;
        input = scratch;
    }

    /** @param folder where the compiler runs */
    static Workspace prepare(SourceProgram program, Path folder) throws IOException {
        Workspace workspace = new Workspace(
                program, folder, Files.createTempDirectory("shaderstat-").toRealPath());
        try {
            workspace.placeSources();
            workspace.forceIncludes();
            return workspace;
        } catch (IOException | RuntimeException e) {
            workspace.close();
            throw e;
        }
    }

    private void placeSources() throws IOException {
        boolean inPlace = program.edits().isEmpty()
                && program.targets().entrySet().stream().noneMatch(Workspace::differsInCase);
        if (inPlace && program.files().get(0).tree() instanceof FolderTree tree) {
            root = tree.onDisk("").toRealPath();
        } else {
            copySources();
        }
        for (InputFile file : program.files()) {
            names.put(placeOf(file.name()), file.name());
        }
        input = root.resolve(program.name());
    }

    private static boolean differsInCase(Map.Entry<Directive, String> target) {
        String written = PathNames.resolve("", target.getKey().written().replaceAll("^.*\\.\\.[/\\\\]", ""));
        String name = target.getValue();
        return written != null
                && !name.endsWith(written)
                && name.regionMatches(true, name.length() - written.length(), written, 0, written.length());
    }

    /** A copy's includes lead straight to their files, so that no search has to be imitated. glslc takes no absolute one. */
    private void copySources() throws IOException {
        int climbs = program.files().stream()
                .mapToInt(file -> file.name().split("\\.\\./", -1).length)
                .max()
                .orElse(1);
        root = scratch.resolve("in/".repeat(climbs));
        for (Map.Entry<String, String> text : program.texts().entrySet()) {
            Path copy = placeOf(text.getKey());
            Files.createDirectories(copy.resolveSibling(""));
            Files.writeString(
                    copy,
                    program.redirectIncludes(
                            text.getKey(),
                            text.getValue(),
                            name -> quoted(copy.resolveSibling("").relativize(placeOf(name)))));
        }
    }

    private Path placeOf(String name) {
        return root.resolve(name).normalize();
    }

    private static String quoted(Path path) {
        return '"' + Compilers.slashed(path) + '"';
    }

    /** None of the compilers has an option for it, so a file that holds them all stands in for the source. */
    private void forceIncludes() throws IOException {
        List<String> included = new ArrayList<>(program.forcedIncludes());
        if (included.isEmpty()) {
            return;
        }
        input = scratch.resolve(PathNames.fileNameOf(program.name()));
        switch (program.language()) {
            case HLSL, SLANG -> {
                included.add(program.name());
                Files.write(
                        input,
                        included.stream()
                                .map(name -> "#include " + quoted(placeOf(name)))
                                .toList());
            }
            case WGSL -> {
                // Its declarations may come in any order, so the source goes first and keeps its line numbers.
                included.add(0, program.name());
                Files.write(input, included.stream().map(program.texts()::get).toList());
            }
            default ->
                throw ShaderException.unsupported("force-include cannot be given to this compiler; use its args");
        }
        names.put(input, program.name());
    }

    Path output() {
        return scratch.resolve("output.spv");
    }

    CommandInputs invocation(SourceCompile compilation, List<String> arguments) {
        List<String> includeFolders = program.options().includeFolders().stream()
                .map(name -> argument(root.resolve(name)))
                .toList();
        return new CommandInputs(
                compilation, arguments, argument(input), output().toString(), includeFolders, argument(root));
    }

    /** Relative where it can be, so that the output is the same in every checkout. */
    private String argument(Path path) {
        return path.startsWith(scratch)
                ? path.toString()
                : "./" + Compilers.slashed(folder.relativize(path.normalize()));
    }

    /** The corpus's name for a path as the compiler prints it. */
    Optional<String> nameOf(String printed) {
        try {
            return Optional.ofNullable(names.get(folder.resolve(printed).normalize()));
        } catch (InvalidPathException noPath) {
            return Optional.empty();
        }
    }

    /** An error with the corpus's name for its file, and nothing that differs from run to run. */
    String withNames(String error) {
        return PLACE.matcher(error)
                .replaceFirst(place ->
                        Matcher.quoteReplacement(nameOf(place.group(1)).orElse(place.group(1)) + place.group(2)))
                .replace(scratch.toString(), "");
    }

    @Override
    public void close() throws IOException {
        Scratch.deleteAll(scratch);
    }
}
