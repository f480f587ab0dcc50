package shaderstat.harness.builtin;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import shaderstat.corpus.hash.Hasher;
import shaderstat.harness.Build;
import shaderstat.harness.backend.Target;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.revision.Presets;
import shaderstat.passes.revision.Revision;
import shaderstat.passes.revision.RevisionReader;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.VendorFigures;
import shaderstat.stats.toml.TomlTable;

/**
 * A GPU model and a revision to compile with.
 *
 * @param gpuName what reports call the GPU, which may be an alias
 */
public record BuiltinSetup(String gpuName, GpuModel gpu, Revision revision) {
    public static final String BACKEND = "builtin";

    private static final String STAND_IN = "navi21";

    /** Takes a model's name, alias or file. */
    public static BuiltinSetup of(String gpuReference, Revision revision) {
        GpuModel gpu = GpuModels.load(gpuReference);
        return new BuiltinSetup(GpuModels.isFile(gpuReference) ? gpu.name() : gpuReference, gpu, revision);
    }

    /** What a stored run was compiled with, whatever has become of the files since. */
    public static BuiltinSetup of(RunInfo run) {
        RunInfo.Compiler compiler = run.compiler();
        if (!compiler.backend().equals(BACKEND)) {
            throw new InputException(
                    "'" + run.name() + "' was not made by the built-in compiler, so it has no revision");
        }
        String source = "run '" + run.name() + "'";
        return new BuiltinSetup(
                compiler.gpuAsTyped(),
                GpuModels.fromText(compiler.gpu(), compiler.gpuModel()),
                RevisionReader.read(compiler.revision(), TomlTable.parse(source, compiler.revisionText())));
    }

    /** The run's own setup or, for a driver's run, the default revision on the nearest model that there is. */
    public static BuiltinSetup modelling(RunInfo run) {
        if (run.backend().equals(BACKEND)) {
            return of(run);
        }
        String gpu = run.gpu().toLowerCase(Locale.ROOT);
        return of(GpuModels.SHIPPED.contains(gpu) ? gpu : STAND_IN, Presets.named(Presets.DEFAULT));
    }

    /** Whether the run was made by the very code that is running now. */
    public static boolean isThisBuild(RunInfo run) {
        return run.compiler().build().equals(Build.fingerprint().toString());
    }

    public BuiltinSetup with(Revision other) {
        return new BuiltinSetup(gpuName, gpu, other);
    }

    Target target() {
        String mostWaves = gpu.limit(HardwareLimit.WAVE_SLOTS) + (gpu.has(Feature.COUNTS_SMALL_WAVES) ? " per 32" : "");
        Map<String, String> settings = new HashMap<>(Map.of(VendorFigures.MOST_WAVES, mostWaves));
        if (!gpuName.equalsIgnoreCase(gpu.name())) {
            settings.put(RunInfo.Compiler.GPU_AS_TYPED, gpuName);
        }
        RunInfo.Compiler description = new RunInfo.Compiler(
                BACKEND,
                gpu.name(),
                gpu.text(),
                revision.name(),
                revision.toToml(),
                Build.fingerprint().toString(),
                Map.of(),
                settings);
        Hasher key =
                new Hasher().put(Build.fingerprint()).put(gpu.text()).put(revision.stepsToml() + revision.rulesToml());
        return new Target(description, key.finish(), revision.options());
    }
}
