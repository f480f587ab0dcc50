package shaderstat.corpus.source;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import shaderstat.corpus.source.Includes.Directive;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.ir.ShaderException;

/** A GLSL source with its includes pasted in. {@code #line} numbers each file by its place among the program's. */
final class PastedSource {
    private static final int MAX_CHARS = 64 << 20;

    /** glslang's, which a driver would refuse. */
    private static final Pattern INCLUDE_EXTENSION =
            Pattern.compile("#[ \\t]*extension[ \\t]+GL_GOOGLE_\\w+_directive.*");

    private final SourceProgram program;
    private final Map<String, String> texts;
    private final List<String> names;
    private final Optional<Version> version;
    private final StringBuilder pasted = new StringBuilder();

    /** The files that are being pasted, and those that are to be included only once. */
    private final Set<String> closed = new HashSet<>();

    private PastedSource(SourceProgram program, Map<String, String> texts, Optional<Version> version) {
        this.program = program;
        this.texts = texts;
        this.names = List.copyOf(texts.keySet());
        this.version = version;
    }

    static String of(SourceProgram program, Map<String, String> macros) {
        Map<String, String> texts = program.texts();
        Optional<Version> version = texts.values().stream()
                .flatMap(text -> new SourceText(text).version().stream())
                .findFirst();
        return new PastedSource(program, texts, version).pasteAll(macros);
    }

    private String pasteAll(Map<String, String> macros) {
        version.ifPresent(stated -> pasted.append("#version " + stated.number() + " " + stated.profile() + "\n"));
        macros.forEach((name, value) -> pasted.append("#define " + name + " " + value + "\n"));
        for (String forced : program.options().forcedIncludes()) {
            paste(Objects.requireNonNull(
                    program.targets().get(new Directive(program.name(), SourceProgram.FORCED + forced))));
        }
        paste(program.name());
        return INCLUDE_EXTENSION.matcher(pasted).replaceAll("");
    }

    private void paste(String name) {
        if (!closed.add(name)) {
            return;
        }
        if (pasted.length() > MAX_CHARS) {
            throw ShaderException.unsupported("more than " + (MAX_CHARS >> 20) + " MiB of text is included");
        }
        SourceText source = new SourceText(Objects.requireNonNull(texts.get(name)));
        String text = source.withoutVersion();
        int end = 0;
        long line = 1;
        numberNextLine(name, line);
        for (MatchResult include : source.includes()) {
            String target =
                    include.group(1) == null ? null : program.targets().get(new Directive(name, include.group(1)));
            if (target != null) {
                pasted.append(text, end, include.start());
                line += text.substring(end, include.start())
                        .chars()
                        .filter(c -> c == '\n')
                        .count();
                paste(target);
                numberNextLine(name, line);
                end = include.end();
            }
        }
        pasted.append(text, end, text.length()).append('\n');
        if (!source.isIncludedOnce()) {
            closed.remove(name);
        }
    }

    /** Before GLSL 3.30, the directive gives the number of its own line. */
    private void numberNextLine(String name, long line) {
        boolean namesNext = version.filter(stated -> stated.isEs() || stated.number() >= 330)
                .isPresent();
        pasted.append("#line " + (namesNext ? line : line - 1) + " " + names.indexOf(name) + "\n");
    }
}
