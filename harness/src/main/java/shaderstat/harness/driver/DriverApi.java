package shaderstat.harness.driver;

import java.util.List;
import java.util.Map;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.process.Protocol;

/**
 * What differs between the graphics APIs through which a driver is asked to compile.
 *
 * @param <Q> a request to a child process
 * @param <A> its greeting, and its answers
 */
public interface DriverApi<Q, A> {
    /** The back end's name. */
    String name();

    /** The class that a child runs. */
    Class<?> childMain();

    Protocol<Q, A> protocol();

    /**
     * The ways to try, in order, made from those of a {@link DriverSearch}.
     *
     * @throws InputException if a file that it needs is missing
     */
    List<DriverLaunch> launches(DriverSettings settings);

    /** What to check or install when no device opens. */
    String advice(DriverSettings settings);

    DeviceReport device(A greeting) throws DriverRefusal;

    /** As {@link Backend#keepsDriverNames}. */
    default boolean keepsDriverNames() {
        return false;
    }

    /** As {@link Backend#split}. */
    List<Job> split(Job job);

    /** Throws {@link shaderstat.ir.ShaderException} if the job cannot be put to a driver. */
    Q request(Job job, DeviceReport device, boolean withListings);

    /** The job's rows, by the names of their stages. */
    Map<String, DriverExecutable> rows(Job job, A answer) throws DriverRefusal;
}
