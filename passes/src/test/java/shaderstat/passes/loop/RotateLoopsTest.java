package shaderstat.passes.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import shaderstat.ir.Loop;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrParser;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.GpuModels;

class RotateLoopsTest {
    @Test
    void theWorkForALoopDoesNotGrowWithTheShader() {
        // At a visit of the whole shader for each, these would be past the budget of work.
        int loops = 10_000;
        StringBuilder text = new StringBuilder("shader cs\n");
        for (int i = 0; i < loops; i++) {
            text.append("""
                    loop {
                      %i# = phi 0, %next#
                      %done# = uge %i#, 1000
                      if %done# {
                        break
                      }
                      store shared 0, %i#, 1
                      %next# = iadd %i#, 4
                    }
                    """.replace("#", Integer.toString(i)));
        }
        Shader shader = IrParser.parse(text.toString());
        RotateLoops.invertLoops().run(shader, new PassContext(GpuModels.load("navi21"), Map.of()));
        assertThat(RotateLoops.innermostFirst(shader)).hasSize(loops).allMatch(Loop::isInverted);
    }
}
