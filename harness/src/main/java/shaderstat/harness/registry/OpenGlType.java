package shaderstat.harness.registry;

import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.ResultExplainer;
import shaderstat.harness.driver.DriverExplainer;
import shaderstat.harness.driver.DriverListings;
import shaderstat.harness.opengl.OpenGlApi;
import shaderstat.stats.importer.StatisticsFile;

/** A real OpenGL driver. */
final class OpenGlType implements BackendType {
    @Override
    public String name() {
        return StatisticsFile.OPENGL;
    }

    @Override
    public Backend open(BackendRequest request) {
        return request.openDrivers(new OpenGlApi(false));
    }

    @Override
    public ResultExplainer explainer() {
        return new DriverExplainer(run -> DriverListings.reopen(new OpenGlApi(true), run));
    }
}
