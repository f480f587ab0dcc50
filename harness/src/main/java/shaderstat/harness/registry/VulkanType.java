package shaderstat.harness.registry;

import java.util.ArrayList;
import java.util.List;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.driver.DriverExplainer;
import shaderstat.harness.vulkan.DriverListings;
import shaderstat.harness.vulkan.VulkanBackend;
import shaderstat.stats.InputException;

/** A real Vulkan driver. */
final class VulkanType implements BackendType {
    @Override
    public String name() {
        return "vulkan";
    }

    @Override
    public Backend open(BackendRequest request) {
        List<DriverChoice> sides = new ArrayList<>();
        for (BackendRequest.Side side : request.sides()) {
            if (side.setsRevision()) {
                throw new InputException(
                        "revisions and --set are for the built-in compiler; set a driver's options with --env");
            }
            sides.add(request.driver().forSide(side.driver()));
        }
        return VulkanBackend.open(request.gpus(), sides, request.driver().limits(), request.threads(), request.cache());
    }

    @Override
    public ResultExplainer explainer() {
        return new DriverExplainer(DriverListings::new);
    }
}
