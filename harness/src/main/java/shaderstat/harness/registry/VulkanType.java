package shaderstat.harness.registry;

import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.driver.DriverExplainer;
import shaderstat.harness.driver.DriverListings;
import shaderstat.harness.vulkan.VulkanApi;

/** A real Vulkan driver. */
final class VulkanType implements BackendType {
    @Override
    public String name() {
        return VulkanApi.BACKEND;
    }

    @Override
    public Backend open(BackendRequest request) {
        return request.openDrivers(new VulkanApi());
    }

    @Override
    public ResultExplainer explainer() {
        return new DriverExplainer(run -> DriverListings.reopen(new VulkanApi(), run));
    }
}
