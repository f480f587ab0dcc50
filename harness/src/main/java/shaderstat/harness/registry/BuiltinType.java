package shaderstat.harness.registry;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.builtin.BuiltinBackend;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.builtin.Revisions;
import shaderstat.harness.builtin.explain.BuiltinExplainer;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.passes.revision.Revision;
import shaderstat.stats.InputException;

/** Our own compiler. */
final class BuiltinType implements BackendType {
    @Override
    public String name() {
        return BuiltinSetup.BACKEND;
    }

    @Override
    public Backend open(BackendRequest request) {
        List<Revision> revisions = new ArrayList<>();
        for (BackendRequest.Side side : request.sides()) {
            if (request.driver().isSet() || !side.driver().equals(DriverChoice.NONE)) {
                throw new InputException("a driver's options, such as --icd and --env, need --backend vulkan");
            }
            revisions.add(Revisions.load(Objects.requireNonNullElse(side.rev(), request.defaultRev()))
                    .with(side.settings()));
        }
        List<BuiltinSetup> setups = new ArrayList<>();
        for (String gpu : request.gpus()) {
            BuiltinSetup first = BuiltinSetup.of(gpu, revisions.get(0));
            revisions.forEach(revision -> setups.add(first.with(revision)));
        }
        return new BuiltinBackend(setups);
    }

    @Override
    public ResultExplainer explainer() {
        return new BuiltinExplainer();
    }
}
