package shaderstat.corpus.compiler;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import shaderstat.corpus.source.FileKind;

/**
 * The command that one side's own project file gives for a source. Only the working folder's is ever run, so a
 * difference between two of them is a change that no figure shows.
 *
 * @param words the program and its arguments; empty for the bundled compiler
 * @param folder where its paths start, on that side
 */
public record WrittenCommand(List<String> words, Path folder) {
    private static final String SCRIPT = "(?i).*\\.(?:sh|bash|py|pl|rb|lua|[cm]?js|ts|ps1|bat|cmd|jar|java)";

    /** Taking up a compiler changes how a shader is measured and not the shader, unless it brings macros along. */
    public boolean differsFrom(WrittenCommand before) throws IOException {
        if (words.isEmpty() || before.words.isEmpty()) {
            return !CompilerRule.values(words, "-D").isEmpty();
        }
        if (!words.equals(before.words)) {
            return true;
        }
        for (int i = 0; i < words.size(); i++) {
            if (isProgram(words, i, folder) && isProgram(words, i, before.folder)) {
                Path was = before.folder.resolve(words.get(i));
                Path is = folder.resolve(words.get(i));
                if (Files.mismatch(was, is) >= 0 && !withoutComments(was).equals(withoutComments(is))) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Whether a word of a command names a file of the folder that is run: the program, an interpreter's first argument,
     * or any other script, as in {@code uv run tools/cc.py}.
     */
    static boolean isProgram(List<String> words, int index, Path folder) {
        String word = words.get(index);
        File file = new File(folder.toFile(), word);
        if (new File(word).isAbsolute() || !file.isFile() || FileKind.of(word).isShaderLanguage()) {
            return false;
        }
        return index == 0
                || words.subList(1, index).stream().allMatch(earlier -> earlier.startsWith("-"))
                || word.matches(SCRIPT)
                || (file.canExecute() && FileKind.extension(word).isEmpty());
    }

    private static List<String> withoutComments(Path script) throws IOException {
        return Files.readString(script, StandardCharsets.ISO_8859_1)
                .lines()
                .filter(line -> !line.matches("\\s*+(?:(?:#(?!!)|//).*)?"))
                .toList();
    }
}
