package shaderstat.harness.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import shaderstat.corpus.BundledShaders;
import shaderstat.corpus.Corpus;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.shaderc.ShadercMain;
import shaderstat.harness.demo.DemoFolder;
import shaderstat.harness.opengl.child.GlChild;
import shaderstat.harness.vulkan.child.ChildMain;
import shaderstat.ir.spirv.SpirvModule;

/**
 * Goes through the commands on a few shaders, in the working folder, which must be empty. The launcher notes the
 * classes that this loads, and keeps them in an archive from which later processes start in a fraction of the time.
 */
public final class StartupTraining {
    private static final int SAMPLE = 24;

    private static final List<String> COMMANDS = List.of(
            "run spirv --gpu navi21 --name a --rev no-unroll",
            "run spirv --gpu navi21 --name b --set unroll.max-iterations=16",
            "run spirv --gpu navi21 --name part --shard 1/2 --db 1.db",
            "run spirv --gpu navi21 --name part --shard 2/2 --db 2.db --no-cache",
            "compare spirv --gpu sienna_cichlid --before no-unroll --format commit --fail-on Instrs>1%",
            "run spirv --backend vulkan --gpu navi21 --name v",
            "run bundled --gpu navi21 --name s --include post",
            "compare edited-shaders --before-corpus bundled --gpu navi21 --include lighting/clustered.frag --fail-on shader:Instrs>1% --format markdown",
            "export a -o a.csv",
            "import a.csv --name d",
            "diff a.csv b",
            "diff a latest --format json",
            "diff a b --format markdown",
            "diff a b --format csv",
            "diff a b --format junit",
            "diff a b --format shader-db",
            "diff a b -o report.html",
            "top a",
            "calibrate a a.csv --min-instrs 0",
            "runs",
            "explain app/0.spv a b",
            "explain app/0.spv a",
            "merge 1.db 2.db",
            "dashboard --out site");

    private StartupTraining() {}

    public static void main(String[] args) throws IOException {
        ShadercMain.loadClasses();
        GlChild.loadClasses();
        ChildMain.loadClasses();
        writeSample(BundledShaders.copyTo(Path.of("bundled")), Path.of("spirv", "app"));
        new DemoFolder(Path.of("")).editedShaders();
        for (String command : COMMANDS) {
            Main.run(OutputStream.nullOutputStream(), System.err, command.split(" ", -1));
        }
    }

    private static void writeSample(Path sources, Path folder) throws IOException {
        Files.createDirectories(folder);
        try (Corpus corpus = Corpus.scan(List.of(sources), List.of(), List.of())) {
            List<Job> jobs = corpus.jobs();
            for (int i = 0; i < jobs.size(); i += jobs.size() / SAMPLE) {
                int[] words = jobs.get(i).stages().get(0).load().module().words();
                Files.write(folder.resolve(i + ".spv"), SpirvModule.toBytes(words));
            }
        }
    }
}
