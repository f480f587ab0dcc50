package shaderstat.corpus.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import shaderstat.corpus.shaderc.ShadercCompiler;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.stats.InputException;
import shaderstat.stats.name.Glob;
import shaderstat.stats.toml.TomlTable;

/**
 * One {@code [[compiler]]} table of the project's file.
 *
 * @param tool empty for the bundled compiler
 * @param program the executable as the user names it
 * @param written the program and its arguments as the file has them, whatever the command line puts in their place
 * @param reads the user's word that a compile reads these files, the source and its includes, and no others
 * @param place where it is written, as a message begins
 */
public record CompilerRule(
        List<Glob> files,
        Optional<Tool> tool,
        String program,
        List<String> arguments,
        List<String> written,
        SourceOptions options,
        Optional<List<String>> reads,
        String place) {
    private static final List<String> USES = List.of("dxc", "slang", "naga", ShadercCompiler.NAME);
    private static final List<String> PLACEHOLDERS =
            List.of("input", "output", "entry", "stage", "profile", "target", "defines", "includes");
    private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{([a-z]+)\\}");

    static CompilerRule read(TomlTable table) {
        table.allowOnly(SourceOptions.keysAnd("files", "use", "command", "path", "args", "reads"));
        if (table.strings("files").isEmpty()) {
            throw table.error("files", "is missing; give a glob such as \"**/*.hlsl\"");
        }
        if (table.has("command") && (table.has("use") || table.has("path"))) {
            throw table.error("command", "names the program itself, so it cannot go with `use` or `path`");
        }
        List<String> arguments = new ArrayList<>(table.has("command") ? command(table) : List.of());
        Optional<Tool> tool = arguments.isEmpty() ? use(table) : Optional.of(Tool.COMMAND);
        String program = arguments.isEmpty()
                ? table.string("path", tool.map(Tool::program).orElse(""))
                : arguments.remove(0);
        arguments.addAll(table.strings("args"));
        SourceOptions options = SourceOptions.read(table);
        return new CompilerRule(
                table.strings("files").stream().map(Glob::anywhere).toList(),
                tool,
                program,
                arguments,
                tool.isEmpty()
                        ? List.of()
                        : Stream.concat(Stream.of(program), arguments.stream()).toList(),
                (tool.isPresent() ? macrosIn(tool.get(), arguments) : bundledOptions(arguments, table)).then(options),
                table.has("reads") ? Optional.of(table.strings("reads")) : Optional.empty(),
                table.place(table.has("command") ? "command" : "use"));
    }

    private static Optional<Tool> use(TomlTable table) {
        String use = table.string("use", ShadercCompiler.NAME).toLowerCase(Locale.ROOT);
        if (!USES.contains(use)) {
            throw new InputException(
                    table.place("use") + ": unknown compiler '" + use + "'; any other takes `command`", use, USES);
        }
        return use.equals(ShadercCompiler.NAME)
                ? Optional.empty()
                : Optional.of(Tool.valueOf(use.toUpperCase(Locale.ROOT)));
    }

    private static List<String> command(TomlTable table) {
        List<String> words = table.strings("command");
        String all = String.join(" ", words) + " " + String.join(" ", table.strings("args"));
        if (words.size() < 2 || !all.contains("{input}") || !all.contains("{output}")) {
            throw table.error(
                    "command",
                    "expected a list with both files, such as [\"glslc\", \"{input}\", \"-o\", \"{output}\"]; no shell is used");
        }
        for (Matcher found = PLACEHOLDER.matcher(all); found.find(); ) {
            if (!PLACEHOLDERS.contains(found.group(1))) {
                throw new InputException(
                        table.place("command") + ": unknown placeholder " + found.group(),
                        found.group(1),
                        PLACEHOLDERS);
            }
        }
        return words;
    }

    /** Which lines a permutation keeps depends on these too. To naga, and alone to glslang, -D means something else. */
    private static SourceOptions macrosIn(Tool tool, List<String> arguments) {
        return SourceOptions.ofDefines(values(arguments, "-D").stream()
                .filter(definition -> tool != Tool.NAGA && definition.matches("[A-Za-z_]\\w*(?:=[^{]*)?"))
                .toList());
    }

    /** The bundled compiler has no command line, but glslc's most common options have a meaning for it. */
    private static SourceOptions bundledOptions(List<String> arguments, TomlTable table) {
        String target = "";
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            if (argument.startsWith("--target-env=") && SourceOptions.TARGETS.contains(argument.split("=", 2)[1])) {
                target = argument.split("=", 2)[1];
            } else if (argument.equals("-D") || argument.equals("-I")) {
                i++;
            } else if (!argument.startsWith("-D") && !argument.startsWith("-I")) {
                throw table.error(
                        "args", "the bundled compiler takes -D, -I and --target-env=, not '" + argument + "'");
            }
        }
        return new SourceOptions(
                        values(arguments, "-I"), List.of(), Map.of(), target, Optional.empty(), Optional.empty())
                .then(SourceOptions.ofDefines(values(arguments, "-D")));
    }

    /** What follows an option, in the same argument or the next. */
    static List<String> values(List<String> arguments, String option) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).equals(option) && i + 1 < arguments.size()) {
                values.add(arguments.get(++i));
            } else if (arguments.get(i).startsWith(option)) {
                values.add(arguments.get(i).substring(option.length()));
            }
        }
        return values;
    }

    /** In one pass, so that a file's name is never read for placeholders. */
    static String fill(String word, Map<String, String> values) {
        return PLACEHOLDER
                .matcher(word)
                .replaceAll(found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
    }

    /** What {@code --compiler} calls it. */
    String name() {
        return tool.isEmpty()
                ? ShadercCompiler.NAME
                : tool.get() == Tool.COMMAND
                        ? program.substring(program.lastIndexOf('/') + 1)
                        : tool.get().label();
    }

    /** A glob for a whole folder does not make sources of the scripts and notes in it. */
    boolean matches(String name) {
        boolean source = FileKind.of(name) != FileKind.OTHER;
        for (Glob glob : files) {
            if (glob.matches(name) && (source || glob.namesExtension(name))) {
                return true;
            }
        }
        return false;
    }

    boolean readsOtherFiles() {
        return tool.equals(Optional.of(Tool.COMMAND))
                || !options.forcedIncludes().isEmpty()
                || reads.isPresent()
                || arguments.stream().anyMatch(argument -> argument.matches("@.*|.*\\.[A-Za-z]+"));
    }

    CompilerRule withProgram(String other) {
        return new CompilerRule(files, tool, other, arguments, written, options, reads, "--compiler " + name());
    }
}
