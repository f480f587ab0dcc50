package shaderstat.corpus.compiler;

import java.util.ArrayList;
import java.util.List;
import shaderstat.corpus.source.SourceCompile;

/**
 * What one command line is made from. Each path is absolute or starts with a dot, so that none is taken for an option.
 *
 * @param own the user's arguments
 * @param root the corpus's, where includes are sought last
 */
record CommandInputs(
        SourceCompile compilation,
        List<String> own,
        String input,
        String output,
        List<String> includeFolders,
        String root) {
    /** Whether the user gives an option that starts so, which then replaces ours. */
    boolean has(String... options) {
        return own.stream().anyMatch(argument -> List.of(options).stream().anyMatch(argument::startsWith));
    }

    String target(String otherwise) {
        String target = compilation.program().options().target();
        return target.isEmpty() ? otherwise : target;
    }

    List<String> defineOptions() {
        List<String> options = new ArrayList<>();
        compilation.macros().forEach((name, value) -> options.add("-D" + name + "=" + value));
        return options;
    }

    List<String> includeOptions() {
        return includeFolders.stream().map(folder -> "-I" + folder).toList();
    }
}
