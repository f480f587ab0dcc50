package shaderstat.corpus.compiler;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.shaderc.ShadercCompiler;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.Repository;
import shaderstat.corpus.source.SourceCompiler;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.stats.InputException;

/** A project's settings as they apply to one tree, which may be another commit's copy of it. Thread-safe. */
public final class Compilers {
    /**
     * A file's compiler, and what it is told.
     *
     * @param language what a source is taken for if neither its name nor its text says
     * @param bundled whether it is our own, which is served its includes and opens no file
     */
    public record Choice(SourceCompiler compiler, SourceOptions options, Language language, boolean bundled) {}

    private final SourceSettings settings;
    private final Repository repository;
    private final Path project;
    private final Path original;

    /** The tree's root as a name from the project's folder, with its final slash. */
    private final String fromProject;

    private final Map<Optional<CompilerRule>, Choice> choices = new HashMap<>();

    /** The tree's root is, or stands for, the folder {@code original} of the working tree. */
    public Compilers(SourceSettings settings, FileTree tree, Path original) throws IOException {
        this.settings = settings;
        this.original = real(original);
        project = real(settings.project().orElse(original));
        repository = Repository.around(tree, settings.project().map(unused -> project));
        String relative = slashed(project.relativize(this.original));
        fromProject = relative.isEmpty() ? "" : relative + "/";
    }

    private static Path real(Path path) throws IOException {
        return Files.exists(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
    }

    static String slashed(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    public Repository repository() {
        return repository;
    }

    /** Whether a {@code [[compiler]]} names the file, by its path below the corpus or below the project. */
    public boolean claims(String name) {
        return rule(name).isPresent();
    }

    private Optional<CompilerRule> rule(String name) {
        for (CompilerRule rule : settings.rules()) {
            if (rule.matches(name) || rule.matches(fromProject + name)) {
                return Optional.of(rule);
            }
        }
        return Optional.empty();
    }

    /** Throws {@link InputException} if the file's compiler is not installed. */
    public synchronized Choice choose(String name) {
        return choices.computeIfAbsent(rule(name), this::set);
    }

    private Choice set(Optional<CompilerRule> rule) {
        SourceOptions options = settings.options()
                .then(rule.map(CompilerRule::options).orElse(SourceOptions.NONE))
                .then(settings.typed())
                .resolve(this::nameInRepository);
        Optional<Tool> tool = rule.flatMap(CompilerRule::tool);
        if (tool.isEmpty()) {
            return new Choice(ShadercCompiler.INSTANCE, options, Language.UNKNOWN, true);
        }
        // The folders of the user's own -I options are searched for the fingerprint's sake, and cost nothing twice.
        List<String> written = CompilerRule.values(rule.get().arguments(), "-I");
        List<String> folders = written.stream()
                .flatMap(folder -> name(folder).stream())
                .map(folder -> folder.isEmpty() ? "" : folder + "/")
                .toList();
        SourceOptions searched =
                new SourceOptions(folders, List.of(), Map.of(), "", Optional.empty(), Optional.empty());
        boolean knownFolders =
                written.size() == folders.size() && written.stream().noneMatch(folder -> new File(folder).isAbsolute());
        try {
            return new Choice(
                    external(rule.get(), tool.get(), knownFolders),
                    options.then(searched),
                    tool.get().language(),
                    false);
        } catch (IOException e) {
            throw new InputException(rule.get().place() + ": " + e.getMessage() + ": " + FileTree.cause(e));
        }
    }

    private SourceCompiler external(CompilerRule rule, Tool tool, boolean knownFolders) throws IOException {
        Path executable = Installation.find(rule.program(), project)
                .orElseThrow(() -> new InputException(rule.place() + ": there is no program '" + rule.program()
                        + "'; install it, or give its place with --compiler " + rule.name() + "=PATH"));
        Installation installation = Installation.of(executable, tool);
        Hasher key = new Hasher().put(installation.content()).put(tool.name()).put(fromProject);
        rule.arguments().forEach(key::put);
        Path folder = repository.tree() instanceof FolderTree tree
                ? tree.onDisk("")
                        .toRealPath()
                        .resolve(original.relativize(project))
                        .normalize()
                : project;
        folder = Files.isDirectory(folder) ? folder : project;
        List<String> arguments = new ArrayList<>(rule.arguments());
        Optional<Path> script = tool == Tool.COMMAND ? ownScript(arguments) : Optional.empty();
        if (script.isPresent()) {
            key.putFile(script.get());
        }
        for (String read : rule.reads().orElse(List.of())) {
            Path file = folder.resolve(read);
            key.putFile(Files.exists(file) ? file : project.resolve(read));
        }
        boolean predictable = rule.reads().isPresent()
                || (installation.isWhole() && knownFolders && !namesAFile(rule.arguments(), folder));
        return new ExternalCompiler(
                rule.name(), tool, installation, arguments, folder, key.finish(), predictable, settings.cache());
    }

    /** An interpreter's script is a part of the command, so it too is the working folder's and no other commit's. */
    private Optional<Path> ownScript(List<String> arguments) {
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (!argument.startsWith("-")) {
                if (!isFile(project, argument) || FileKind.of(argument).isShaderLanguage()) {
                    break;
                }
                arguments.set(i, project.resolve(argument).toString());
                return Optional.of(project.resolve(argument));
            }
        }
        return Optional.empty();
    }

    /** Such as a file of further options, which may name others. */
    private static boolean namesAFile(List<String> arguments, Path folder) {
        return arguments.stream()
                .anyMatch(argument ->
                        argument.startsWith("@") || isFile(folder, argument.substring(argument.indexOf('=') + 1)));
    }

    private static boolean isFile(Path folder, String path) {
        return (new File(path).isAbsolute() ? new File(path) : new File(folder.toFile(), path)).isFile();
    }

    private Optional<String> name(String written) {
        return repository.name(
                "", slashed(original.relativize(project.resolve(written).normalize())));
    }

    /** The headers of a zip archive are its own, so the project's folders mean nothing in it. */
    private String nameInRepository(String written) {
        return name(written).orElseGet(() -> {
            if (repository.tree() instanceof FolderTree) {
                throw new InputException("'" + written + "', which the project's file names for includes, lies outside"
                        + " the repository that holds " + repository.tree().locate(""));
            }
            return "";
        });
    }
}
