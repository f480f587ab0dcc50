package shaderstat.harness.backend;

import java.util.List;
import java.util.Set;
import shaderstat.reports.Explanation;
import shaderstat.stats.RunInfo;

/** How a back end explains its own results, by compiling again. Each method adds what it notices to the findings. */
public interface ResultExplainer extends AutoCloseable {
    /** In place of any finding that two things are the same, where a side could not be compiled as its run was. */
    String NOT_AS_RECORDED = "The code that the runs measured could not be made again, so it has not been compared.";

    /** Why the shader's statistics are what they are. */
    List<Explanation.Listing> account(Subject subject, boolean withIr, Set<String> findings);

    /** Why they differ between two runs of this back end. */
    Explanation contrast(Subject before, Subject after, Set<String> findings);

    /** What was set differently in the two, other than the GPU and the environment. */
    List<String> differences(RunInfo before, RunInfo after);

    @Override
    default void close() {}
}
