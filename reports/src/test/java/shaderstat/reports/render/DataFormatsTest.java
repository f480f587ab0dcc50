package shaderstat.reports.render;

import static org.assertj.core.api.Assertions.assertThat;
import static shaderstat.reports.Runs.compare;
import static shaderstat.reports.Runs.on;
import static shaderstat.reports.Runs.render;
import static shaderstat.reports.Runs.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;
import shaderstat.reports.Comparison;
import shaderstat.stats.Run;

/** The formats that programs read. */
class DataFormatsTest {
    private static final Run BEFORE = run("Instrs LDS", "=1+1/x/fs 100 0", "b/y/vs 100 0", "b/gone/vs 7 0");
    private static final Run AFTER = run("Instrs LDS", "=1+1/x/fs 64 16", "b/y/vs 100 0");
    private static final Comparison ON_A_DRIVER =
            compare(on("vulkan", "navi21", BEFORE), on("vulkan", "navi21", AFTER));

    private static Layout per(Layout.Per per) {
        return new Layout(
                false, Map.of(Layout.Listing.AFFECTED_SHADERS, List.of()), Map.of(), false, false, false, per);
    }

    /** Each scalar by its JSON pointer. */
    private static Map<String, String> flatten(String json) throws IOException {
        Map<String, String> values = new HashMap<>();
        try (JsonParser parser = new JsonFactory().createParser(json)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken().isScalarValue()) {
                    values.put(parser.getParsingContext().pathAsPointer().toString(), parser.getText());
                }
            }
        }
        return values;
    }

    @Test
    void jsonHasTheDocumentedShape() throws IOException {
        assertThat(flatten(render(Format.JSON, per(Layout.Per.SHADER), compare(BEFORE, AFTER, "LDS>0"))))
                .containsEntry("/version", "1")
                .containsEntry("/passed", "false")
                .containsEntry("/compared", "2")
                .containsEntry("/affected", "1")
                .containsEntry("/totals/Instrs/before", "200")
                .containsEntry("/totals/Instrs/after", "164")
                .containsEntry("/totals/Instrs/percent", "-18")
                .containsEntry("/totals/LDS/percent", "null")
                .containsEntry("/gpus/0/totals/Instrs/geometricMeanPercent", "-20")
                .containsEntry("/gpus/0/totals/Instrs/affected/after", "64")
                .containsEntry("/gpus/0/onlyBefore/0", "b/gone/vs")
                .containsEntry("/gpus/0/gates/1/shaders/0/name", "=1+1/x/fs")
                .containsEntry("/gpus/0/apps/=1+1/totals/LDS/hurt", "1")
                .containsEntry("/gpus/0/shaders/=1+1~1x~1fs/Instrs/1", "64");
    }

    @Test
    void jsonSumsItsTopLevelOverTheGpus() throws IOException {
        Comparison other = compare(on("builtin", "vega10", BEFORE), on("builtin", "vega10", BEFORE));

        assertThat(flatten(render(Format.JSON, compare(BEFORE, AFTER), other)))
                .containsEntry("/compared", "5")
                .containsEntry("/totals/Instrs/after", "371")
                .containsEntry("/gpus/1/gpu", "vega10");
    }

    @Test
    void csvForEachShaderKeepsAFormulaAsText() {
        assertThat(render(Format.CSV, ON_A_DRIVER)).isEqualTo("""
                \uFEFFgpu,app,shader,stage,change,Instrs before,Instrs after,LDS before,LDS after
                navi21,b,b/gone/vs,vs,only before,7,,0,
                navi21,'=1+1,'=1+1/x/fs,fs,affected,100,64,0,16
                navi21,b,b/y/vs,vs,same,100,100,0,0
                """);
    }

    @Test
    void csvForAppsAndTotalsKeepsANegativeFigureANumber() {
        assertThat(render(Format.CSV, per(Layout.Per.APP), ON_A_DRIVER))
                .contains("\nnavi21,'=1+1,Instrs,1,100,64,-36,-36,1,0\n");
        assertThat(render(Format.CSV, per(Layout.Per.TOTAL), ON_A_DRIVER))
                .endsWith("\nnavi21,Instrs,2,200,164,-36,-18,1,0,100,64,-20\nnavi21,LDS,2,0,16,16,,0,1,0,16,\n");
    }

    @Test
    void junitHasACaseForEachGateAndStaysWellFormed() throws XPathExpressionException {
        String xml = render(
                Format.JUNIT,
                compare(run("Instrs", "a/<&\1>/fs 1"), run("Instrs", "a/<&\1>/fs 2"), "Instrs>0", "Instrs>5"));

        assertThat(find(xml, "concat(/testsuites/@tests, '/', count(//testcase), '/', /testsuites/@failures)"))
                .isEqualTo("3/3/1");
        assertThat(find(xml, "//testcase[@name='Instrs>0']/failure")).contains("a/<&\\u0001>/fs: 1 -> 2");
    }

    private static String find(String xml, String path) throws XPathExpressionException {
        return XPathFactory.newInstance().newXPath().evaluate(path, new InputSource(new StringReader(xml)));
    }
}
