package shaderstat.harness.vulkan;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverExplainer;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Secrets;

/** The driver of a stored run, opened again to give its own IR and assembly for single jobs. */
public final class DriverListings implements DriverExplainer.Listings {
    private final Driver driver;
    private final boolean sameDriver;

    /** Throws {@link InputException} if the driver is gone. */
    public DriverListings(RunInfo.Compiler run) {
        Map<String, String> variables = new TreeMap<>(run.environment());
        variables.values().removeIf(Secrets.REDACTED::equals);
        DriverSettings settings =
                new DriverSettings(run.gpu(), path(run, Driver.ICD), path(run, Driver.SHIM), variables);
        driver = Driver.open(settings, Limits.DEFAULT, 1, CacheFile.none());
        sameDriver = driver.content().equals(run.settings().get(RunInfo.Compiler.DRIVER_FINGERPRINT));
    }

    @Override
    public boolean sameDriver() {
        return sameDriver;
    }

    @Override
    public Map<String, Map<String, String>> byStage(Job job) {
        try {
            Reply reply = driver.compile(job, true);
            if (!(reply instanceof Reply.Compiled compiled)) {
                throw notCompiled(job, reply.reason());
            }
            Map<String, Map<String, String>> byStage = new LinkedHashMap<>();
            ExecutableNames.byStage(job, compiled.executables())
                    .forEach((stage, made) -> byStage.put(stage, made.listings()));
            return byStage;
        } catch (ChildFailure | ShaderException e) {
            throw notCompiled(job, e.getMessage());
        }
    }

    @Override
    public void close() {
        driver.close();
    }

    private static InputException notCompiled(Job job, @Nullable String reason) {
        return new InputException(job.app() + "/" + job.shader() + " does not compile: " + reason);
    }

    private static @Nullable Path path(RunInfo.Compiler run, String setting) {
        String path = run.settings().get(setting);
        return path == null ? null : Path.of(path);
    }
}
