package shaderstat.harness.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Differences;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.RevisionDifferences;
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.builtin.explain.BuiltinExplainer;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverSettings;
import shaderstat.passes.gpu.GpuModels;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.chip.Chips;

/** Our own compiler. */
final class BuiltinType implements BackendType {
    /** Whether it is a chip that only a real driver can be. */
    static boolean lacksModel(String gpu) {
        return !GpuModels.SHIPPED.contains(Chips.recordedName(gpu))
                && (Chips.find(gpu).isPresent() || gpu.equalsIgnoreCase(DriverSettings.HOST));
    }

    @Override
    public String name() {
        return BuiltinSetup.BACKEND;
    }

    @Override
    public Backend open(BackendRequest request) {
        List<Revision> revisions = new ArrayList<>();
        for (BackendRequest.Side side : request.sides()) {
            if (request.driver().isSet() || !side.driver().equals(DriverChoice.NONE)) {
                throw new InputException("a driver's options, such as --mesa and --env, need --backend vulkan");
            }
            revisions.add(Revisions.load(Objects.requireNonNullElse(side.rev(), request.defaultRev()))
                    .with(side.settings()));
        }
        List<BuiltinSetup> setups = new ArrayList<>();
        for (String gpu : request.gpus()) {
            if (lacksModel(gpu)) {
                throw new InputException("the built-in compiler has no model of " + gpu + "; use --backend vulkan");
            }
            if (!GpuModels.isFile(gpu)
                    && !GpuModels.SHIPPED.contains(Chips.recordedName(gpu.toLowerCase(Locale.ROOT)))) {
                throw Chips.unknown(gpu, GpuModels.SHIPPED);
            }
            BuiltinSetup first = BuiltinSetup.of(gpu, revisions.get(0));
            revisions.forEach(revision -> setups.add(first.with(revision)));
        }
        return new BuiltinBackend(setups);
    }

    @Override
    public Differences differences(RunInfo before, RunInfo after, BackendRequest request) {
        return RevisionDifferences.between(before, after);
    }

    @Override
    public ResultExplainer explainer() {
        return new BuiltinExplainer();
    }
}
