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
     * @param written the command in this side's own project file, which may be another than the one that is run
     */
    public record Choice(
            SourceCompiler compiler,
            SourceOptions options,
            Language language,
            boolean bundled,
            WrittenCommand written) {}

    private final SourceSettings settings;
    private final Repository repository;
    private final Path project;
    private final Path original;

    /** The project's folder on this side, where compilers run. */
    private final Path folder;

    /** The tree's root as a name from the project's folder, with its final slash. */
    private final String fromProject;

    private final Map<List<Optional<CompilerRule>>, Choice> choices = new HashMap<>();

    /** The tree's root is, or stands for, the folder {@code original} of the working tree. */
    public Compilers(SourceSettings settings, FileTree tree, Path original) throws IOException {
        this.settings = settings;
        this.original = real(original);
        project = real(settings.project().orElse(original));
        repository = Repository.around(tree, settings.project().map(unused -> project));
        String relative = slashed(project.relativize(this.original));
        fromProject = relative.isEmpty() ? "" : relative + "/";
        Path own = tree instanceof FolderTree onDisk
                ? real(onDisk.onDisk(""))
                        .resolve(this.original.relativize(project))
                        .normalize()
                : project;
        folder = Files.isDirectory(own) ? own : project;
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
        return rule(settings, name).isPresent();
    }

    private Optional<CompilerRule> rule(SourceSettings file, String name) {
        for (CompilerRule rule : file.rules()) {
            if (rule.matches(name) || rule.matches(fromProject + name)) {
                return Optional.of(rule);
            }
        }
        return Optional.empty();
    }

    /** Throws {@link InputException} if the file's compiler is not installed. */
    public synchronized Choice choose(String name) {
        Optional<CompilerRule> rule = rule(settings, name);
        Optional<CompilerRule> own = rule(ownSettings(), name);
        return choices.computeIfAbsent(List.of(rule, own), unused -> set(rule, own));
    }

    private SourceSettings ownSettings() {
        return settings.committed().orElse(settings);
    }

    private static SourceOptions options(SourceSettings file, Optional<CompilerRule> rule) {
        return file.options().then(rule.map(CompilerRule::options).orElse(SourceOptions.NONE));
    }

    /** The compiler is that of today's rule, and the options are those of the side's own. */
    private Choice set(Optional<CompilerRule> rule, Optional<CompilerRule> own) {
        WrittenCommand command =
                new WrittenCommand(own.map(CompilerRule::written).orElse(List.of()), folder);
        SourceOptions today = options(settings, rule);
        // What only helps to find and recognise files cannot be to blame, so today's serves as well.
        SourceOptions options = new SourceOptions(
                        today.includeFolders(), List.of(), Map.of(), "", today.language(), today.stage())
                .then(options(ownSettings(), own))
                .then(settings.typed())
                .resolve(this::nameInRepository);
        Optional<Tool> tool = rule.flatMap(CompilerRule::tool);
        if (tool.isEmpty()) {
            return new Choice(ShadercCompiler.INSTANCE, options, Language.UNKNOWN, true, command);
        }
        // The folders of the user's own -I options are searched for the fingerprint's sake, and cost nothing twice.
        List<String> written = CompilerRule.values(rule.get().arguments(), "-I");
        List<String> folders = written.stream()
                .flatMap(path -> name(path).stream())
                .map(name -> name.isEmpty() ? "" : name + "/")
                .toList();
        SourceOptions searched =
                new SourceOptions(folders, List.of(), Map.of(), "", Optional.empty(), Optional.empty());
        boolean knownFolders =
                written.size() == folders.size() && written.stream().noneMatch(path -> new File(path).isAbsolute());
        try {
            return new Choice(
                    external(rule.get(), tool.get(), knownFolders),
                    options.then(searched),
                    tool.get().language(),
                    false,
                    command);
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
        List<String> arguments = new ArrayList<>(rule.arguments());
        // A script is a part of the command, so it too is the working folder's and no other commit's.
        for (int i = 0; i < arguments.size() && tool == Tool.COMMAND; i++) {
            if (WrittenCommand.isProgram(rule.written(), i + 1, project)) {
                Path script = project.resolve(arguments.get(i));
                arguments.set(i, script.toString());
                key.putFile(script);
            }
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
