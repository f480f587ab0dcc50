package shaderstat.corpus.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;

/** A {@code .shader_test} file of shader-db or piglit: a {@code [require]} section, then a section for each shader. */
public final class ShaderTest {
    /** What a shader with no {@code #version} is. */
    public static final Version UNSTATED = new Version(110, "");

    private static final int MAX_SECTIONS = 64;
    private static final Pattern HEADING = Pattern.compile("\\[([a-zA-Z][a-zA-Z ]*)\\]\\s*");
    private static final Pattern STAGE = Pattern.compile("(.+) (shader|program)( \\w+)?");
    private static final Pattern REQUIRED = Pattern.compile("GLSL( ES)? *>= *(\\d)\\.(\\d\\d?).*");
    private static final String PASSTHROUGH = "vertex shader passthrough";

    /** @param line that of the heading, counted from 1 */
    private record Section(String heading, int line, String text) {}

    /**
     * One shader of the file.
     *
     * @param isAssembly whether it is an ARB program and not GLSL
     * @param linesAbove how many lines of the file come before its text
     */
    public record Code(Stage stage, boolean isAssembly, int linesAbove, String text) {}

    private final List<Section> sections;

    public ShaderTest(String text) {
        sections =
                split(text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n'));
    }

    private static List<Section> split(String text) {
        List<Section> sections = new ArrayList<>();
        String heading = "";
        int headingLine = 0;
        int from = 0;
        for (int at = 0, line = 1; at < text.length(); line++) {
            int newline = text.indexOf('\n', at);
            int next = newline < 0 ? text.length() : newline + 1;
            Matcher found = text.charAt(at) == '[' ? HEADING.matcher(text).region(at, next) : null;
            if (found != null && found.matches()) {
                if (sections.size() == MAX_SECTIONS) {
                    throw ShaderException.unsupported("more than " + MAX_SECTIONS + " sections");
                }
                sections.add(new Section(heading, headingLine, text.substring(from, at)));
                heading = found.group(1).toLowerCase(Locale.ROOT);
                headingLine = line;
                from = next;
            }
            at = next;
        }
        sections.add(new Section(heading, headingLine, text.substring(from)));
        return sections;
    }

    public List<Stage> stages() {
        List<Stage> stages = new ArrayList<>();
        for (Section section : sections) {
            stage(section).filter(stage -> !stages.contains(stage)).ifPresent(stages::add);
        }
        if (stages.isEmpty()) {
            throw ShaderException.invalid("no section such as [vertex shader]");
        }
        return stages;
    }

    /** The lines of the {@code [require]} section. */
    public List<String> requirements() {
        List<String> lines = new ArrayList<>();
        for (Section section : sections) {
            if (section.heading.equals("require")) {
                section.text.lines().forEach(line -> lines.add(line.strip()));
            }
        }
        return lines;
    }

    public Optional<Version> requiredGlsl() {
        for (String line : requirements()) {
            Matcher required = REQUIRED.matcher(line);
            if (required.matches()) {
                String digits = required.group(2) + (required.group(3) + "0").substring(0, 2);
                return Optional.of(new Version(Integer.parseInt(digits), required.group(1) == null ? "" : "es"));
            }
        }
        return Optional.empty();
    }

    /**
     * The shaders as a driver is to get them. A capture's are as the application wrote them, and one at least names the
     * version that is required. Piglit's may all leave that to the runner.
     */
    public List<Code> code() {
        List<Code> shaders = new ArrayList<>();
        boolean namesVersion = false;
        for (Section section : sections) {
            Optional<Stage> stage = stage(section);
            if (stage.isPresent()) {
                shaders.add(code(section, stage.get()));
                namesVersion = namesVersion || hasVersion(section.text);
            }
        }
        if (!namesVersion) {
            shaders.replaceAll(this::withVersion);
        }
        return shaders;
    }

    /** The GLSL of a stage, with a {@code #version} directive, and with its lines numbered as in the file. */
    public String source(Stage stage) {
        List<Section> found = sections.stream()
                .filter(section -> stage(section).equals(Optional.of(stage)))
                .toList();
        Code code = code(found.get(0), stage);
        if (code.isAssembly) {
            throw ShaderException.unsupported("[" + found.get(0).heading + "] is not GLSL");
        }
        if (found.size() > 1) {
            throw ShaderException.unsupported(
                    "several [" + found.get(0).heading + "] sections would have to be linked");
        }
        Code versioned = withVersion(code);
        return "\n".repeat(versioned.linesAbove) + versioned.text;
    }

    private Code code(Section section, Stage stage) {
        if (section.heading.equals(PASSTHROUGH)) {
            String input = requiredGlsl().orElse(UNSTATED).number() < 130 ? "attribute" : "in";
            String text = versionDirective() + input + " vec4 piglit_vertex;\n"
                    + "void main() { gl_Position = piglit_vertex; }\n";
            return new Code(stage, false, section.line - 1, text);
        }
        if (!section.heading.endsWith(" shader") && !section.heading.endsWith(" program")) {
            throw ShaderException.unsupported("[" + section.heading + "] is not GLSL");
        }
        return new Code(stage, section.heading.endsWith(" program"), section.line, section.text);
    }

    /** The directive takes the place of the heading. */
    private Code withVersion(Code code) {
        if (code.isAssembly || hasVersion(code.text)) {
            return code;
        }
        return new Code(code.stage, false, code.linesAbove - 1, versionDirective() + code.text);
    }

    private String versionDirective() {
        Version version = requiredGlsl().orElse(UNSTATED);
        return "#version " + version.number() + (version.isEs() && version.number() > 100 ? " es\n" : "\n");
    }

    private static boolean hasVersion(String text) {
        return text.startsWith("#version") || new SourceText(text).version().isPresent();
    }

    private static Optional<Stage> stage(Section section) {
        Matcher stage = STAGE.matcher(section.heading);
        return stage.matches() ? StageNames.ofWord(stage.group(1)) : Optional.empty();
    }
}
