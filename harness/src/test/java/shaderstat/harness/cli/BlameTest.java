package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shaderstat.reports.page.ReportJson;

class BlameTest {
    private static final String HEADER = """
            const int TAPS = 2;
            float soften(float x) {
                return x * 0.5 + 0.25;
            }
            float shadow(sampler2D map, vec2 uv) {
                float sum = 0.0;
                for (int i = 0; i < TAPS; i++) {
                    sum += texture(map, uv + float(i) * 0.01).r;
                }
                return soften(sum);
            }
            """;

    private static final String MAIN = """
            #version 450
            #include "shadow.h"
            layout(binding = 0) uniform sampler2D map;
            layout(location = 0) in vec2 uv;
            layout(location = 0) out float lit;
            float tone(float value) {
                return value / (value + 1.0) + sqrt(value);
            }
            void main() {
                float light = shadow(map, uv);
                lit = tone(light) * %s;
            }
            """;

    private Corpora corpora;

    @BeforeEach
    void commitTwoShadersWithOneHeader(@TempDir Path dir) throws Exception {
        corpora = new Corpora(dir);
        corpora.write("shaders/fx/shadow.h", HEADER);
        corpora.write("shaders/fx/sun.frag", MAIN.formatted("3.0"));
        corpora.write("shaders/fx/moon.frag", MAIN.formatted("uv.x"));
        corpora.commitAll();
    }

    /** Takes pairs of an old text and its replacement. */
    private void edit(String file, String... replacements) throws IOException {
        String text = Files.readString(corpora.shaders().resolve("fx/" + file));
        for (int i = 0; i < replacements.length; i += 2) {
            assertThat(text).contains(replacements[i]);
            text = text.replace(replacements[i], replacements[i + 1]);
        }
        corpora.write("shaders/fx/" + file, text);
    }

    private Cli gate(String format) {
        return corpora.compile("compare", "--before-corpus", "HEAD", "--fail-on", "Instrs>0", "--format", format);
    }

    private JsonNode report() throws IOException {
        return ReportJson.MAPPER.readTree(gate("json").out()).at("/gpus/0");
    }

    private static List<String> places(JsonNode report) {
        return report.at("/blame/lines")
                .valueStream()
                .map(line -> line.get("file").asText() + ":" + line.get("first"))
                .toList();
    }

    @Test
    void aConstantThatHasNoCodeOfItsOwnIsBlamedAndTheRenameBesideItIsNot() throws IOException {
        edit("shadow.h", "const int TAPS = 2;", "// Wider.\nconst int TAPS = 8;", "sum", "total");

        JsonNode report = report();

        assertThat(places(report)).containsExactly("fx/shadow.h:2");
        long grown = report.at("/totals/Instrs/after").asLong()
                - report.at("/totals/Instrs/before").asLong();
        assertThat(report.at("/blame/lines/0/costs/Instrs").asLong())
                .isPositive()
                .isEqualTo(grown);
        assertThat(report.at("/blame/lines/0/shaders").asInt()).isEqualTo(2);
    }

    @Test
    void theCostliestEditComesFirstAndASavingLast() throws IOException {
        edit("shadow.h", "x * 0.5 + 0.25", "atan(x, 0.5) + asin(x)");
        edit("sun.frag", " + sqrt(value)", "");
        edit("moon.frag", "* uv.x", "* sin(uv.x)");

        assertThat(places(report())).containsExactly("fx/shadow.h:3", "fx/moon.frag:11", "fx/sun.frag:7");
    }

    @Test
    void aNewValueIsBlamedBeforeTheLineThatUsesIt() throws IOException {
        edit("sun.frag", "void main() {", "void main() {\nfloat glow = atan(uv.x, uv.y);", "* 3.0", "* 3.0 + glow");

        assertThat(places(report())).first().isEqualTo("fx/sun.frag:10");
    }

    @Test
    void linesThatACallReplacesAreSetAgainstIt() throws IOException {
        edit("shadow.h", "float soften", "float grade(float v) {\nreturn atan(v) + asin(v);\n}\nfloat soften");
        edit("sun.frag", "    float light = shadow(map, uv);\n", "", "tone(light)", "grade(shadow(map, uv))");

        assertThat(places(report())).containsExactly("fx/sun.frag:10");
    }

    @Test
    void aNewValueOfADefineIsBlamedOnItsManifestAndExplainedAcrossTheChangeOfName() throws Exception {
        edit("shadow.h", "TAPS = 2", "TAPS = WIDTH");
        corpora.write("shaders/fx/permutations.toml", "[[shader]]\nfile = \"*.frag\"\ndefines = { WIDTH = [2] }\n");
        corpora.commitAll();
        edit("permutations.toml", "[2]", "[8]");

        assertThat(places(report())).containsExactly("fx/permutations.toml:3");
        assertThat(corpora.cli("explain", "sun", "compare-before", "compare-after")
                        .out())
                .startsWith("fx/sun.frag@WIDTH=8/fs (was fx/sun.frag@WIDTH=2/fs)");
    }

    @Test
    void aFunctionThatMovedIntoTheHeaderIsNotBlamed() throws IOException {
        String tone = "float tone(float value) {\n    return value / (value + 1.0) + sqrt(value);\n}\n";
        edit("shadow.h", "const int TAPS = 2;\n", "const int TAPS = 2;\n" + tone);
        edit("sun.frag", tone, "", "* 3.0", "* sin(uv.y)");
        edit("moon.frag", tone, "");

        assertThat(places(report())).containsExactly("fx/sun.frag:8");
    }

    @Test
    void theCommentAndTheLogOfAFailedGateOpenWithTheLine() throws IOException {
        edit("shadow.h", "TAPS = 2", "TAPS = 8");

        Cli gate = gate("markdown");

        assertThat(gate.out())
                .containsSubsequence("Failed", "`fx/shadow.h:1`: +", " Instrs in 2 shaders", "`Instrs>0`");
        assertThat(gate("text").err()).containsSubsequence("  fx/shadow.h:1: +", "FAILED Instrs>0");
    }

    @Test
    void annotationsNameTheLinesFromTheTopOfTheRepository() throws IOException {
        edit("shadow.h", "TAPS = 2", "TAPS = 8");
        edit("moon.frag", "uv.x;", "nonsense;");

        assertThat(gate("github").out().lines())
                .anyMatch(
                        line -> line.startsWith(
                                "::error file=shaders/fx/shadow.h,line=1,endLine=1,title=Shader cost of fx/shadow.h%3A1::navi21: +"))
                .anyMatch(line ->
                        line.startsWith("::error file=shaders/fx/moon.frag,line=11,") && line.contains("nonsense"));
        JsonNode findings = ReportJson.MAPPER.readTree(gate("codequality").out());
        assertThat(findings.findValuesAsText("path")).contains("shaders/fx/shadow.h", "shaders/fx/moon.frag");
        assertThat(findings.findValuesAsText("fingerprint")).doesNotHaveDuplicates();
    }

    @Test
    void explainSetsTheCostBesideTheLineThatPaysForTheEdit() throws IOException {
        edit("shadow.h", "TAPS = 2", "TAPS = 8");
        gate("text");

        assertThat(corpora.cli("explain", "sun", "compare-before", "compare-after")
                        .out())
                .containsPattern("\n\\+ +1  const int TAPS = 8;")
                .containsPattern("\n +\\+\\d+ +\\+[\\d,]+ +8 +sum \\+= texture");
    }

    @Test
    void theLinesOfAProfileAndItsFunctionsAddUpToTheRecordedTotals() throws IOException {
        corpora.compile("run", "--name", "now");

        JsonNode explained = ReportJson.MAPPER.readTree(
                corpora.cli("explain", "moon", "now", "--format", "json").out());

        JsonNode profile = explained.get("profile");
        for (Map.Entry<String, String> figure :
                Map.of("instrs", "Instrs", "cycles", "Latency").entrySet()) {
            long total = profile.at("/total/" + figure.getKey()).asLong();
            assertThat(explained.at("/listings/0/lines").toString())
                    .containsPattern(" " + figure.getValue() + " " + total + "\\b");
            assertThat(own(profile.get("files"), figure.getKey())
                            + profile.at("/noLine/" + figure.getKey()).asLong())
                    .isEqualTo(total);
            assertThat(own(profile.get("functions"), figure.getKey())).isEqualTo(total);
        }
        Map<String, JsonNode> functions = profile.get("functions")
                .valueStream()
                .collect(Collectors.toMap(function -> function.get("name").asText(), function -> function));
        assertThat(functions.get("shadow").at("/inclusive/instrs").asLong())
                .isEqualTo(own(functions.get("shadow"), "instrs") + own(functions.get("soften"), "instrs"));
        assertThat(profile.get("units").findValuesAsText("name")).contains("arithmetic", "texture");
    }

    private static long own(JsonNode parent, String figure) {
        return parent.findValues("own").stream()
                .mapToLong(own -> own.get(figure).asLong())
                .sum();
    }

    @Test
    void aLongLivedValueIsNamedAtThePeakWithTheLineThatMadeIt() throws IOException {
        corpora.write("shaders/fx/held.comp", """
                #version 450
                layout(local_size_x = 64) in;
                layout(binding = 0) buffer Data { mat4 frames[]; };
                void main() {
                    uint id = gl_GlobalInvocationID.x;
                    mat4 history = frames[id];
                    vec4 walk = vec4(id);
                    for (int i = 0; i < frames.length(); i++) {
                        frames[i][0] = walk = sin(walk) + frames[id + i][1];
                    }
                    frames[id] = history * walk.x;
                }
                """);
        corpora.compile("run", "--name", "now");

        assertThat(corpora.cli("explain", "held", "now").out())
                .containsPattern("Made at\n +history +16 +fx/held.comp:6\n");
    }
}
