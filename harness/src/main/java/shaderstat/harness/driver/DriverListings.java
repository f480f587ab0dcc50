package shaderstat.harness.driver;

import java.util.LinkedHashMap;
import java.util.Map;
import shaderstat.corpus.job.Job;
import shaderstat.ir.ShaderException;
import shaderstat.stats.InputException;
import shaderstat.stats.RunInfo;

/** The driver of a stored run, opened again to give its own IR and assembly for single jobs. */
public final class DriverListings implements DriverExplainer.Listings {
    private final Driver<?, ?> driver;
    private final boolean sameDriver;

    private DriverListings(Driver<?, ?> driver, boolean sameDriver) {
        this.driver = driver;
        this.sameDriver = sameDriver;
    }

    /** Throws {@link InputException} if the driver is gone. */
    public static DriverListings reopen(DriverApi<?, ?> api, RunInfo.Compiler run) {
        Driver<?, ?> driver = Driver.open(api, DriverSettings.of(run), DriverRuntime.single(), 1);
        return new DriverListings(
                driver, driver.content().equals(run.settings().get(RunInfo.Compiler.DRIVER_FINGERPRINT)));
    }

    @Override
    public boolean sameDriver() {
        return sameDriver;
    }

    @Override
    public Map<String, Map<String, String>> byStage(Job job) {
        try {
            Map<String, Map<String, String>> byStage = new LinkedHashMap<>();
            for (Job part : driver.split(job)) {
                driver.compile(part, true).forEach((stage, made) -> byStage.put(stage, made.listings()));
            }
            return byStage;
        } catch (DriverRefusal | ShaderException e) {
            throw new InputException(job.name() + " does not compile: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        driver.close();
    }
}
