package shaderstat.passes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import shaderstat.ir.Shader;
import shaderstat.ir.interpret.Baseline;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.proof.RevisionCheck;
import shaderstat.passes.revision.Passes;
import shaderstat.passes.scalar.Simplify;

/** Runs the cases in {@code filetests/**.ir}; docs/ir.md has their format. {@code -Dfiletest=TEXT} picks files by path. */
class FileTest {
    private static final Path ROOT = Path.of("src/test/resources/filetests");
    private static final Pattern SETTING = Pattern.compile("(?m)^(passes|options|gpu): *(.*)$");

    @TestFactory
    List<DynamicNode> passesGiveTheExpectedIr() throws IOException {
        List<DynamicNode> tests = new ArrayList<>();
        try (Stream<Path> files = Files.walk(ROOT)) {
            for (Path file : files.filter(FileTest::isPicked).sorted().toList()) {
                String[] cases = Files.readString(file).split("(?m)^=== *", -1);
                Map<String, String> defaults = settings(cases[0], Map.of("options", "", "gpu", "navi21"));
                for (String text : Arrays.asList(cases).subList(1, cases.length)) {
                    String[] titleAndRest = text.split("\n", 2);
                    String name = ROOT.relativize(file) + ": " + titleAndRest[0];
                    tests.add(DynamicTest.dynamicTest(name, () -> check(name, titleAndRest[1], defaults)));
                }
            }
        }
        return tests;
    }

    private static boolean isPicked(Path file) {
        return file.toString().endsWith(".ir") && file.toString().contains(System.getProperty("filetest", ""));
    }

    private static Map<String, String> settings(String text, Map<String, String> defaults) {
        Map<String, String> settings = new HashMap<>(defaults);
        SETTING.matcher(text).results().forEach(found -> settings.put(found.group(1), found.group(2)));
        return settings;
    }

    private static void check(String name, String text, Map<String, String> defaults) {
        Map<String, String> settings = settings(text, defaults);
        String[] halves = SETTING.matcher(text).replaceAll("").split("(?m)^---$", -1);
        assertThat(halves).as("%s: an input, '---', and an output", name).hasSize(2);
        Shader shader = read(name + ", input", halves[0]);
        Shader expected = read(name + ", output", halves[1].strip().equals("unchanged") ? halves[0] : halves[1]);
        Map<String, Long> options = options(settings.get("options"));
        PassContext context = new PassContext(GpuModels.load(settings.get("gpu")), options);
        for (String passName : words(settings.get("passes"))) {
            String before = IrPrinter.print(shader);
            boolean changed = pass(passName).run(shader, context);
            String after = IrPrinter.print(shader);
            assertThatCode(() -> Verifier.verify(shader))
                    .as("%s, after %s:%n%s", name, passName, after)
                    .doesNotThrowAnyException();
            assertThat(changed)
                    .as("%s: whether %s says that it changed anything", name, passName)
                    .isEqualTo(!after.equals(before));
        }
        if (context.holdsFor(exact(options))) {
            Baseline baseline = Baseline.of(IrParser.parse(halves[0]), RevisionCheck.wrappingSpaces(context.gpu()), 0);
            assertThat(baseline.compare(shader)).as(name).isNotInstanceOf(Baseline.Outcome.Different.class);
        }
        assertThat(IrPrinter.print(shader)).as(name).isEqualTo(IrPrinter.print(expected));
    }

    /** A case that would have gone the same way under these has applied no inexact rule, and must keep every bit. */
    private static Map<String, Long> exact(Map<String, Long> options) {
        Map<String, Long> exact = new HashMap<>(options);
        exact.put(Simplify.INEXACT.name(), 0L);
        return exact;
    }

    private static Shader read(String name, String text) {
        assertThatCode(() -> Verifier.verify(IrParser.parse(text))).as(name).doesNotThrowAnyException();
        return IrParser.parse(text);
    }

    private static Pass pass(String name) {
        return Passes.ALL.stream()
                .filter(pass -> pass.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no pass " + name));
    }

    private static Map<String, Long> options(String text) {
        Map<String, Long> values = new HashMap<>();
        for (String assignment : words(text)) {
            String[] parts = assignment.split("=", 2);
            Option option = Passes.ALL.stream()
                    .flatMap(pass -> pass.options().stream())
                    .filter(candidate -> candidate.name().equals(parts[0]))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("no option " + parts[0]));
            int choice = option.choices().indexOf(parts[1]);
            values.put(option.name(), choice >= 0 ? choice : Long.parseLong(parts[1]));
        }
        return values;
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : List.of(text.strip().split("[ ,]+", -1));
    }
}
