package shaderstat.corpus;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.FolderTree;
import shaderstat.stats.InputException;
import shaderstat.stats.name.PathNames;

/**
 * Where a project keeps its shaders, going by the names of its files.
 *
 * @param folder below the project, with {@code /} between its parts, or {@code .}
 * @param exclude globs for the folders in it that hold build output or other people's code
 */
public record ProjectShaders(String folder, List<String> exclude) {
    private static final Pattern NOT_OWN = Pattern.compile(
            "(?i)(?:^|/)((?:cmake-)?build(?:[-_][\\w-]*)?|_build|target|out|node_modules|third[-_]?party|3rd[-_]?party|vendor|extern(?:als?)?|deps)/");
    private static final Pattern SHADER_FOLDER = Pattern.compile("(?i)(?:shader|fossil)[^/]*/");

    public static ProjectShaders find(Path project) {
        List<String> names;
        try {
            names = FolderTree.of(project, new ArrayList<>()).names().stream()
                    .filter(name -> isShader(project, name))
                    .toList();
        } catch (IOException e) {
            throw new InputException(project + ": " + FileTree.cause(e));
        }
        if (names.isEmpty()) {
            throw new InputException(
                    "no shaders below " + project.toAbsolutePath().normalize() + "; name their folder or archive");
        }
        List<String> own = names.stream().filter(NOT_OWN.asPredicate().negate()).toList();
        String common = PathNames.commonFolder(own.isEmpty() ? names : own);
        // With one app so far, the common folder lies too deep: later apps and shared includes belong beside it.
        Matcher named = SHADER_FOLDER.matcher(common);
        String folder = common;
        while (named.find()) {
            folder = common.substring(0, named.end());
        }
        Set<String> exclude = new TreeSet<>();
        for (String name : own.isEmpty() ? List.<String>of() : names) {
            Matcher foreign = NOT_OWN.matcher(name.startsWith(folder) ? name.substring(folder.length()) : "");
            if (foreign.find()) {
                exclude.add(foreign.group(1));
            }
        }
        return new ProjectShaders(
                folder.isEmpty() ? "." : folder.substring(0, folder.length() - 1), List.copyOf(exclude));
    }

    private static boolean isShader(Path project, String name) {
        return switch (FileKind.of(name)) {
            case OTHER, ZIP, HEADER -> false;
            case MAYBE_SOURCE -> hasShaderText(project.resolve(name));
            default -> true;
        };
    }

    private static boolean hasShaderText(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            SourceText text = new SourceText(new String(in.readNBytes(SourceText.MAX_BYTES), StandardCharsets.UTF_8));
            return Language.of(FileKind.MAYBE_SOURCE, List.of(text)) != Language.UNKNOWN;
        } catch (IOException unreadable) {
            return false;
        }
    }
}
