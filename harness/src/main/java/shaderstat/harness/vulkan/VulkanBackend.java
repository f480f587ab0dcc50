package shaderstat.harness.vulkan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.ChildFailure;
import shaderstat.corpus.process.Limits;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.harness.backend.Target;
import shaderstat.harness.cache.CacheFile;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.vulkan.child.DriverExecutable;
import shaderstat.harness.vulkan.child.Reply;
import shaderstat.ir.ShaderException;
import shaderstat.stats.Status;

/** Compiles whole pipelines with real drivers, one for each target. */
public final class VulkanBackend implements Backend {
    /** Started before it is known how much work there is; any more start when a thread needs one. */
    private static final int EARLY_CHILDREN = 2;

    private final List<Driver> drivers = new ArrayList<>();
    private final List<Target> targets = new ArrayList<>();
    private final Limits limits;

    /** A driver reports the same few lists of statistics over and over, and rows are to share them. */
    private final List<List<Executable.Field>> fieldLists = new ArrayList<>();

    private VulkanBackend(Limits limits) {
        this.limits = limits;
    }

    /** A back end with a target for each side of each GPU. */
    public static Backend open(
            List<String> gpus, List<DriverChoice> sides, Limits limits, int threads, CacheFile cache) {
        VulkanBackend backend = new VulkanBackend(limits);
        try {
            for (String gpu : gpus) {
                for (DriverChoice side : sides) {
                    Driver driver =
                            Driver.open(DriverSettings.of(gpu, side), limits, Math.min(threads, EARLY_CHILDREN), cache);
                    backend.drivers.add(driver);
                    backend.targets.add(driver.target());
                }
            }
            return backend;
        } catch (RuntimeException e) {
            backend.close();
            throw e;
        }
    }

    @Override
    public List<Target> targets() {
        return targets;
    }

    @Override
    public List<Job> split(Job job) {
        return List.of(job);
    }

    @Override
    public List<Outcome> compile(Job job, List<Target> wanted) {
        List<Outcome> outcomes = new ArrayList<>();
        for (Target target : wanted) {
            outcomes.add(compile(job, driverOf(target)));
        }
        return outcomes;
    }

    /** The pool enforces the real limit, which may be spent twice, with a child's start before each. */
    @Override
    public Duration patience() {
        return Duration.ofSeconds(limits.seconds()).plusMinutes(2).multipliedBy(4);
    }

    @Override
    public void close() {
        for (Driver driver : drivers) {
            driver.close();
        }
    }

    private Driver driverOf(Target target) {
        int index = 0;
        while (!targets.get(index).key().equals(target.key())) {
            index++;
        }
        return drivers.get(index);
    }

    private Outcome compile(Job job, Driver driver) {
        try {
            Reply reply = driver.compile(job, false);
            if (reply instanceof Reply.Compiled compiled) {
                List<Executable> rows = new ArrayList<>();
                for (Map.Entry<String, DriverExecutable> row :
                        ExecutableNames.byStage(job, compiled.executables()).entrySet()) {
                    rows.add(row(row.getKey(), row.getValue().statistics()));
                }
                return Outcome.ok(rows);
            }
            return Outcome.failure(
                    reply instanceof Reply.Unsupported ? Status.UNSUPPORTED : Status.FAILED, reply.reason());
        } catch (ChildFailure death) {
            return Outcome.failure(
                    death.kind() == ChildFailure.Kind.TIMEOUT ? Status.TIMEOUT : Status.FAILED, death.reason());
        } catch (ShaderException e) {
            return Outcome.of(e);
        }
    }

    private Executable row(String stage, Map<String, Number> statistics) {
        long[] values = new long[statistics.size()];
        int next = 0;
        for (Number value : statistics.values()) {
            values[next++] = value instanceof Double real ? Double.doubleToRawLongBits(real) : value.longValue();
        }
        return new Executable(stage, "", fields(statistics), values);
    }

    private synchronized List<Executable.Field> fields(Map<String, Number> statistics) {
        for (List<Executable.Field> known : fieldLists) {
            if (describe(known, statistics)) {
                return known;
            }
        }
        List<Executable.Field> fields = new ArrayList<>();
        for (Map.Entry<String, Number> statistic : statistics.entrySet()) {
            fields.add(new Executable.Field(statistic.getKey(), statistic.getValue() instanceof Double));
        }
        fieldLists.add(fields);
        return fields;
    }

    private static boolean describe(List<Executable.Field> fields, Map<String, Number> statistics) {
        if (fields.size() != statistics.size()) {
            return false;
        }
        int next = 0;
        for (Map.Entry<String, Number> statistic : statistics.entrySet()) {
            Executable.Field field = fields.get(next++);
            if (!field.statistic().equals(statistic.getKey())
                    || field.real() != statistic.getValue() instanceof Double) {
                return false;
            }
        }
        return true;
    }
}
