package shaderstat.passes.unroll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaderstat.ir.Block;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.SpirvReader;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;

/** Compares the loops that are left with those in RADV's final NIR, where the driver adds none of its own. */
class RadvUnrollingTest {
    private static final Path DATA = Path.of(System.getProperty("shaderstat.shared", ""), "data");

    @ParameterizedTest
    @CsvSource({"default, loops_unrolling, 0.97", "no-unroll, loops_not_unrolling, 0.99"})
    void asManyLoopsAreLeftAsOnRadv(String preset, String column, double share) throws IOException {
        Path table = DATA.resolve("radv/navi21-unrolling.csv");
        assumeTrue(Files.exists(table), "the shared data is absent");
        GpuModel gpu = GpuModels.load("navi21");
        Revision revision = Presets.named(preset);
        List<String> lines = Files.readAllLines(table);
        List<String> heading = List.of(lines.get(0).split(",", -1));
        List<String> mismatches = new ArrayList<>();
        int compared = 0;
        for (String line : lines.subList(1, lines.size())) {
            String[] cells = line.split(",", -1);
            if (cells[heading.indexOf("driver_may_add_loops")].equals("0")) {
                Shader shader = read(cells[0], cells[1].equals("compute") ? Stage.CS : Stage.FS);
                PassManager.run(shader, gpu, revision, null);
                compared++;
                if (loops(shader) != Integer.parseInt(cells[heading.indexOf(column)])) {
                    mismatches.add(cells[0]);
                }
            }
        }
        int matched = compared - mismatches.size();
        System.out.println(preset + ": " + matched + " of " + compared + " shaders have as many loops as on RADV");
        assertThat((double) matched / compared).as("all but %s", mismatches).isGreaterThanOrEqualTo(share);
    }

    private static Shader read(String file, Stage stage) throws IOException {
        SpirvModule module =
                SpirvModule.of(Files.readAllBytes(DATA.resolve("spirv").resolve(file)));
        SpirvModule.EntryPoint entry = module.entryPoints().stream()
                .filter(each -> each.stage() == stage)
                .findFirst()
                .orElseThrow();
        return SpirvReader.read(module, entry.name(), stage, Map.of(), 0);
    }

    private static int loops(Shader shader) {
        int loops = 0;
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            loops += block.next() instanceof Loop ? 1 : 0;
        }
        return loops;
    }
}
