package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** A shader-db {@code .shader_test} file: a {@code [require]} section, then a section for each stage. */
public final class ShaderTest {
    private static final int MAX_SECTIONS = 64;
    private static final Pattern HEADING = Pattern.compile("\\[([a-z][a-z ]*)\\]\\s*");
    private static final Pattern STAGE = Pattern.compile("(.+) (shader|program)( \\w+)?");
    private static final Pattern REQUIRED = Pattern.compile("(?m)^GLSL( ES)? *>= *(\\d)\\.(\\d\\d)");

    /** The text has a blank line for each line of the file above it, so errors give the file's line numbers. */
    private record Section(String heading, StringBuilder text) {}

    private final List<Section> sections = new ArrayList<>();

    public ShaderTest(String text) {
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            Matcher heading = line.startsWith("[") ? HEADING.matcher(line) : null;
            if (heading != null && heading.matches()) {
                if (sections.size() == MAX_SECTIONS) {
                    throw ShaderException.unsupported("more than " + MAX_SECTIONS + " sections");
                }
                sections.add(new Section(heading.group(1), new StringBuilder("\n".repeat(number))));
            } else if (!sections.isEmpty()) {
                sections.get(sections.size() - 1).text.append(line).append('\n');
            }
        }
    }

    public List<Stage> stages() {
        List<Stage> stages = sections.stream()
                .flatMap(section -> stage(section).stream())
                .distinct()
                .toList();
        if (stages.isEmpty()) {
            throw ShaderException.invalid("no section such as [vertex shader]");
        }
        return stages;
    }

    /** The GLSL of a stage, with a {@code #version} directive. */
    public String source(Stage stage) {
        List<Section> found = sections.stream()
                .filter(section -> stage(section).equals(Optional.of(stage)))
                .toList();
        Section section = found.get(0);
        if (!section.heading.endsWith(" shader")) {
            throw ShaderException.unsupported("[" + section.heading + "] is not GLSL");
        }
        if (found.size() > 1) {
            throw ShaderException.unsupported("several [" + section.heading + "] sections would have to be linked");
        }
        String text = section.text.toString();
        return new SourceText(text).version().isPresent() ? text : requiredVersion() + text;
    }

    private String requiredVersion() {
        for (Section section : sections) {
            Matcher required = REQUIRED.matcher(section.text);
            if (section.heading.equals("require") && required.find()) {
                return "#version " + required.group(2) + required.group(3) + (required.group(1) == null ? "" : " es");
            }
        }
        return "#version 110";
    }

    private static Optional<Stage> stage(Section section) {
        Matcher stage = STAGE.matcher(section.heading);
        return stage.matches() ? StageNames.ofWord(stage.group(1)) : Optional.empty();
    }
}
