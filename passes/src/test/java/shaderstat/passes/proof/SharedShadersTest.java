package shaderstat.passes.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.SpirvReader;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;
import shaderstat.ir.verify.Verifier;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.manager.PassManager;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;

class SharedShadersTest {
    private final GpuModel gpu = GpuModels.load("navi21");
    private final Revision revision = Presets.named("default");

    @Test
    void everyShaderIsValidAfterEveryPassAndReadsBackFromText() throws IOException {
        Path folder = Path.of(System.getProperty("shaderstat.shared", ""), "data", "spirv");
        assumeTrue(Files.isDirectory(folder), "the shared data is absent");
        int entryPoints = 0;
        int checked = 0;
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".spv")).toList()) {
                SpirvModule module = SpirvModule.of(Files.readAllBytes(file));
                for (SpirvModule.EntryPoint entry : module.entryPoints()) {
                    entryPoints++;
                    try {
                        Shader shader = SpirvReader.read(module, entry.name(), entry.stage(), Map.of(), 0);
                        assertThatCode(() -> check(shader)).as("%s", file).doesNotThrowAnyException();
                        checked++;
                    } catch (ShaderException e) {
                        assertThat(e.kind()).as("%s: %s", file, e).isEqualTo(ShaderException.Kind.UNSUPPORTED);
                    }
                }
            }
        }
        assertThat(checked).isGreaterThan(entryPoints * 99 / 100);
    }

    private void check(Shader shader) {
        Verifier.verify(shader);
        assertReadsBack(shader);
        PassManager.run(shader, gpu, revision, (pass, changed, after, context) -> Verifier.verify(after));
        assertReadsBack(shader);
    }

    private static void assertReadsBack(Shader shader) {
        String text = IrPrinter.print(shader);
        Shader parsed = IrParser.parse(text);
        Verifier.verify(parsed);
        assertThat(IrPrinter.print(parsed)).isEqualTo(text);
    }
}
