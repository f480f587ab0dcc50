package shaderstat.harness.blame;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.corpus.BundledShaders;
import shaderstat.harness.cli.Cli;
import shaderstat.reports.page.ReportJson;

/**
 * Plants one costly edit among harmless ones at random places of the bundled shaders and their headers. Each place has a
 * copy of one shader to itself, so that one run of each side serves them all.
 */
class PlantedEditTest {
    private static final int PLACES = 200;
    private static final Pattern DECLARATION = Pattern.compile("( +)(float|vec[234]) (\\w+) = (.*);");
    private static final Pattern FUNCTION = Pattern.compile("\\w+ (\\w+\\()");
    private static final Pattern INCLUDE = Pattern.compile("#include \"(.*)\"");

    @TempDir
    Path folder;

    private final Random random = new Random(Long.getLong("shaderstat.seed", 1));

    @Test
    void theFirstLineBlamedIsThePlantedOne() throws IOException {
        List<Path> shaders;
        try (Stream<Path> files = Files.walk(BundledShaders.copyTo(folder.resolve("bundled")))) {
            shaders = files.filter(file -> file.toString().matches(".*\\.(frag|comp|vert|geom|tes[ce])"))
                    .sorted()
                    .toList();
        }
        // More than are needed, as a place that is folded to a constant or never compiled changes nothing.
        Map<String, String> planted = new LinkedHashMap<>();
        while (planted.size() < PLACES * 3 / 2) {
            String app = "place" + planted.size();
            plant(shaders.get(random.nextInt(shaders.size())), app).ifPresent(place -> planted.put(app, place));
        }
        Cli compare = Cli.run(
                "compare",
                folder.resolve("after"),
                "--before-corpus",
                folder.resolve("before"),
                "--gpu",
                "navi21",
                "--db",
                folder.resolve("test.db"),
                "--format",
                "json");
        JsonNode report = ReportJson.MAPPER.readTree(compare.out()).at("/gpus/0");
        assertThat(report.get("newlyFailing")).isEmpty();

        Map<String, JsonNode> first = new HashMap<>();
        report.at("/blame/lines")
                .forEach(line -> first.putIfAbsent(line.get("file").asText().split("/", 2)[0], line));
        List<String> costly = planted.keySet().stream()
                .filter(app -> report.at("/apps/" + app + "/totals/Instrs/hurt").asInt() > 0)
                .limit(PLACES)
                .toList();
        List<String> missed = costly.stream()
                .filter(app -> !planted.get(app).equals(place(first.get(app))))
                .map(app -> planted.get(app) + " was planted, and " + place(first.get(app)) + " blamed")
                .toList();

        assertThat(costly).hasSize(PLACES);
        assertThat(missed).hasSizeLessThanOrEqualTo(PLACES * 5 / 100);
    }

    /** A range that merely holds the planted line does not count. */
    private static String place(JsonNode line) {
        return line == null ? "nothing" : line.get("file").asText() + ":" + line.get("first") + "-" + line.get("last");
    }

    /** Writes both sides of one place, and returns the line that costs. */
    private Optional<String> plant(Path shader, String app) throws IOException {
        List<Path> files = new ArrayList<>(List.of(shader));
        INCLUDE.matcher(Files.readString(shader))
                .results()
                .forEach(name -> files.add(shader.resolveSibling(name.group(1))));
        Path victim = files.get(random.nextInt(files.size()));
        String caller = Files.readString(shader);
        if (reached(Files.readAllLines(victim), caller).isEmpty()) {
            return Optional.empty();
        }
        String place = "";
        for (Path file : files) {
            String name = app + "/" + file.getFileName();
            List<String> lines = Files.readAllLines(file);
            write("before/" + name, lines);
            editHarmlessly(lines);
            if (file.equals(victim)) {
                int line = makeCostly(lines, caller) + 1;
                place = name + ":" + line + "-" + line;
            }
            write("after/" + name, lines);
        }
        return Optional.of(place);
    }

    /** Renames a variable, puts brackets round a value, and moves lines down with a comment. */
    private void editHarmlessly(List<String> lines) {
        if (declarations(lines).isEmpty()) {
            return;
        }
        String name = declaration(lines, anyDeclaration(lines)).group(3);
        if (lines.stream().noneMatch(line -> line.contains("." + name) || line.contains(name + ".glsl"))) {
            lines.replaceAll(line -> line.replaceAll("\\b" + name + "\\b", name + "Value"));
        }
        int bracketed = anyDeclaration(lines);
        lines.set(bracketed, declaration(lines, bracketed).replaceFirst("$1$2 $3 = ($4);"));
        lines.add(anyDeclaration(lines), "// A remark.");
    }

    /** Makes a value dearer where it stands, or in a new line after it. Returns the index of that line. */
    private int makeCostly(List<String> lines, String caller) {
        List<Integer> places = reached(lines, caller);
        int at = places.get(random.nextInt(places.size()));
        Matcher found = declaration(lines, at);
        if (random.nextBoolean()) {
            lines.set(at, found.replaceFirst("$1$2 $3 = atan(sin($4));"));
            return at;
        }
        lines.add(at + 1, found.replaceFirst("$1$3 += asin(fract($3));"));
        return at + 1;
    }

    /** The declarations in functions that the shader names. */
    private static List<Integer> reached(List<String> lines, String shader) {
        return declarations(lines).stream()
                .filter(at -> IntStream.iterate(at, line -> line >= 0, line -> line - 1)
                        .mapToObj(line -> FUNCTION.matcher(lines.get(line)))
                        .filter(Matcher::lookingAt)
                        .limit(1)
                        .anyMatch(function -> shader.contains(function.group(1))))
                .toList();
    }

    private int anyDeclaration(List<String> lines) {
        List<Integer> all = declarations(lines);
        return all.get(random.nextInt(all.size()));
    }

    private static List<Integer> declarations(List<String> lines) {
        return IntStream.range(0, lines.size())
                .filter(i -> DECLARATION.matcher(lines.get(i)).matches())
                .boxed()
                .toList();
    }

    private static Matcher declaration(List<String> lines, int at) {
        Matcher found = DECLARATION.matcher(lines.get(at));
        assertThat(found.matches()).isTrue();
        return found;
    }

    private void write(String name, List<String> lines) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.write(folder.resolve(name), lines);
    }
}
