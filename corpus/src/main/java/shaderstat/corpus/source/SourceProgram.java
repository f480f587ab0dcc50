package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.Includes.Closure;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.corpus.source.Includes.SourceFile;

/**
 * A source file with all that it may include. It keeps their hashes, not their text.
 *
 * @param files its own first
 * @param complete false if a compiler that opens files by itself might read others
 * @param size the bytes of text
 * @param content covers the texts alone
 * @param fingerprint covers their names too, which errors and line information carry, and the options but for macros
 * @param edits texts that stand in for those of the files, by name
 */
public record SourceProgram(
        Language language,
        SourceOptions options,
        List<InputFile> files,
        Map<Directive, String> targets,
        boolean complete,
        long size,
        Fingerprint content,
        Fingerprint fingerprint,
        Map<String, String> edits) {
    /** Starts the path by which a forced include is asked for, and which no directive of a source can have. */
    public static final String FORCED = "/forced/";

    public static SourceProgram of(Language language, SourceOptions options, Closure closure) {
        Hasher content = new Hasher();
        Hasher named = new Hasher()
                .put(language.name())
                .put(options.target())
                .put(String.join("\0", options.includeFolders()))
                .put(String.join("\0", options.forcedIncludes()));
        List<InputFile> files = new ArrayList<>(closure.files().size());
        long size = 0;
        for (SourceFile file : closure.files()) {
            files.add(file.file());
            content.put(file.file().content());
            named.put(file.name()).put(file.file().content());
            size += file.size();
        }
        return new SourceProgram(
                language,
                options,
                files,
                closure.targets(),
                closure.complete(),
                size,
                content.finish(),
                named.finish(),
                Map.of());
    }

    public String name() {
        return files.get(0).name();
    }

    public boolean isShaderTest() {
        return FileKind.of(name()) == FileKind.SHADER_TEST;
    }

    public boolean isLooseGlsl() {
        return language == Language.GLSL && !isShaderTest();
    }

    public SourceProgram withEdits(Map<String, String> texts) {
        Hasher edited = new Hasher().put(fingerprint);
        new TreeMap<>(texts).forEach((name, text) -> edited.put(name).put(text));
        Fingerprint other = edited.finish();
        return new SourceProgram(language, options, files, targets, complete, size, other, other, texts);
    }

    /** Each file's text by name, its own first, once it is certain to be as it was scanned. */
    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (InputFile file : files) {
            String edited = edits.get(file.name());
            texts.put(file.name(), edited != null ? edited : file.text());
        }
        return texts;
    }

    /** The names of the files that are included before its first line. */
    public List<String> forcedIncludes() {
        return options.forcedIncludes().stream()
                .map(forced -> Objects.requireNonNull(targets.get(new Directive(name(), FORCED + forced))))
                .toList();
    }

    /** A file's text in which each include has what {@code path} makes of its target's name. */
    public String redirectIncludes(String name, String text, UnaryOperator<String> path) {
        return replaceIncludes(name, text, target -> "#include " + path.apply(target));
    }

    private String replaceIncludes(String name, String text, UnaryOperator<String> replacement) {
        StringBuilder replaced = new StringBuilder();
        int end = 0;
        for (MatchResult include : new SourceText(text).includes()) {
            String target = include.group(1) == null ? null : targets.get(new Directive(name, include.group(1)));
            if (target != null) {
                replaced.append(text, end, include.start()).append(replacement.apply(target));
                end = include.end();
            }
        }
        return replaced.append(text, end, text.length()).toString();
    }

    /** One text, for a compiler that has neither {@code #include} nor a command line. */
    public String pasted(Map<String, String> macros) {
        return PastedSource.of(this, macros);
    }
}
