package shaderstat.harness.cli;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chips;

/** A GPU has one name under which its runs are kept, and the one that the user typed, which reports print. */
final class GpuNames {
    private GpuNames() {}

    /** A GPU of which there is no model keeps the name that it was given. */
    static String recorded(String typed) {
        String lower = typed.toLowerCase(Locale.ROOT);
        return Chips.recordedName(GpuModels.SHIPPED.contains(lower) ? lower : typed);
    }

    static RunInfo.Compiler labelled(RunInfo.Compiler compiler, String typed) {
        Map<String, String> settings = new HashMap<>(compiler.settings());
        settings.remove(RunInfo.Compiler.GPU_AS_TYPED);
        if (!typed.equals(compiler.gpu())) {
            settings.put(RunInfo.Compiler.GPU_AS_TYPED, typed);
        }
        return compiler.withSettings(settings);
    }
}
