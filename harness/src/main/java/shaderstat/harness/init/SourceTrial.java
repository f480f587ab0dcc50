package shaderstat.harness.init;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.compiler.Installation;
import shaderstat.corpus.compiler.SourceSettings;
import shaderstat.corpus.compiler.Tool;
import shaderstat.corpus.source.FileKind;
import shaderstat.harness.ProjectConfig;
import shaderstat.harness.init.Attempt.Shader;
import shaderstat.stats.name.PathNames;
import shaderstat.stats.toml.TomlTable;

/** Adds include folders and installed compilers for as long as they help. What it tries is the text that it gives. */
public final class SourceTrial {
    /** Each round gets every shader past one missing include. */
    private static final int MAX_ROUNDS = 12;

    private final Path project;
    private final List<Path> corpus;
    private final List<String> exclude;
    private final List<String> includeFolders = new ArrayList<>();
    private final Map<Tool, List<String>> compilers = new EnumMap<>(Tool.class);

    /** The compilers that some shaders need, and that are not installed. */
    private final Map<Tool, List<String>> missing = new EnumMap<>(Tool.class);

    public SourceTrial(Path project, List<Path> corpus, List<String> exclude) {
        this.project = project;
        this.corpus = corpus;
        this.exclude = exclude;
    }

    /** What compiles under the settings that it arrives at. */
    public Attempt run() {
        IncludeFolders finder = new IncludeFolders(project, corpus.get(0));
        Attempt best = withIncludes(attempt(Set.of()), finder);
        for (Tool tool : List.of(Tool.DXC, Tool.SLANG, Tool.NAGA)) {
            Predicate<Shader> own = shader -> tool == Tool.DXC
                    ? shader.hlsl()
                    : FileKind.extension(shader.file()).equals(tool.language().label());
            if (best.shaders().stream()
                    .noneMatch(own.and(shader -> shader.failure().isPresent()))) {
                continue;
            }
            List<String> globs = globs(best.shaders(), own);
            if (Installation.find(tool.program(), project).isEmpty()) {
                String sign = "use = \"" + tool.label() + "\"";
                if (best.failures().stream()
                        .anyMatch(failure -> failure.reason().contains(sign))) {
                    missing.put(tool, globs);
                }
                continue;
            }
            compilers.put(tool, globs);
            Attempt other = withIncludes(attempt(best.compiledAmong(own.negate())), finder);
            if (other.compiled() > best.compiled() || best.compiledAmong(own).isEmpty()) {
                best = other;
            } else {
                compilers.remove(tool);
            }
        }
        return best;
    }

    private Attempt withIncludes(Attempt first, IncludeFolders finder) {
        Attempt attempt = first;
        for (int round = 0; round < MAX_ROUNDS; round++) {
            List<String> more = new ArrayList<>(finder.forMissing(attempt.failures()));
            more.removeAll(includeFolders);
            if (more.isEmpty()) {
                break;
            }
            includeFolders.addAll(more);
            attempt = attempt(attempt.compiledAmong(shader -> true));
        }
        return attempt;
    }

    private Attempt attempt(Set<String> settled) {
        try (Corpus scanned = scan()) {
            return Attempt.of(scanned, settled);
        }
    }

    /** The corpus under the settings so far. */
    public Corpus scan() {
        SourceSettings settings = SourceSettings.read(
                TomlTable.parse(ProjectConfig.FILE_NAME, text()), project.resolve(ProjectConfig.FILE_NAME));
        return Corpus.scan(corpus, List.of(), exclude, settings);
    }

    /** For each of the shaders, their extension in the highest folder in which no other language has it. */
    private static List<String> globs(List<Shader> shaders, Predicate<Shader> own) {
        List<String> others =
                shaders.stream().filter(own.negate()).map(Shader::file).toList();
        Map<String, List<String>> byFolder = shaders.stream()
                .filter(own)
                .map(Shader::file)
                .distinct()
                .collect(Collectors.groupingBy(file -> highestFolder(file, others), TreeMap::new, Collectors.toList()));
        List<String> globs = new ArrayList<>();
        byFolder.forEach((folder, files) -> {
            List<String> extensions = files.stream()
                    .map(file -> file.substring(file.lastIndexOf('.') + 1))
                    .distinct()
                    .sorted()
                    .toList();
            String ends = extensions.size() == 1 ? extensions.get(0) : "{" + String.join(",", extensions) + "}";
            globs.add(files.contains(folder) ? "/" + folder : folder + "**/*." + ends);
        });
        return globs;
    }

    /** The file itself if its own folder has others. */
    private static String highestFolder(String file, List<String> others) {
        String extension = file.substring(file.lastIndexOf('.'));
        for (int end = 0; end >= 0; end = file.indexOf('/', end + 1)) {
            String folder = PathNames.folderOf(file.substring(0, end + 1));
            if (others.stream().noneMatch(other -> other.startsWith(folder) && other.endsWith(extension))) {
                return folder;
            }
        }
        return file;
    }

    /** The {@code [sources]} and {@code [[compiler]]} tables. */
    public String text() {
        StringBuilder text = new StringBuilder("[sources]\n");
        text.append(includeFolders.isEmpty() ? "# " : "");
        text.append("include-dirs = " + StarterConfig.array(includeFolders) + "\n");
        text.append("# defines = { QUALITY = 2 }\n");
        compilers.forEach((tool, globs) -> text.append("\n" + table(tool, globs)));
        missing.forEach((tool, globs) -> text.append("\n# Once " + tool.program() + " is installed:\n"
                + table(tool, globs).replaceAll("(?m)^(?=.)", "# ")));
        return text.toString();
    }

    private static String table(Tool tool, List<String> globs) {
        return "[[compiler]]\nfiles = " + StarterConfig.array(globs) + "\nuse = \"" + tool.label() + "\"\n";
    }

    /** A sentence for each thing that it found or missed. */
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        if (!includeFolders.isEmpty()) {
            findings.add("Includes are also sought in " + String.join(", ", includeFolders) + ".");
        }
        compilers.forEach(
                (tool, globs) -> findings.add(tool.program() + " compiles " + String.join(", ", globs) + "."));
        missing.forEach((tool, globs) -> findings.add(
                tool.program() + " is not on PATH. Install it, and run 'shaderstat init --replace' for the rest."));
        return findings;
    }
}
