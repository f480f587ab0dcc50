package shaderstat.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvMeshShaderTest {
    @Test
    void theOlderExtensionsExecutionModelHasAnEntryPointToo(@TempDir Path folder) throws IOException {
        Corpora project = new Corpora(folder);
        project.write("shaders/cull.task", """
            #version 450
            #extension GL_NV_mesh_shader : require
            layout(local_size_x = 32) in;
            void main() { gl_TaskCountNV = gl_WorkGroupID.x; }
            """);

        assertThat(project.compile("run", "--name", "nv").exit()).isZero();
        assertThat(project.export("nv")).contains(",task,ok,");
    }
}
