package shaderstat.harness.series;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import shaderstat.harness.CorpusSource;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.driver.DriverChoice;
import shaderstat.harness.registry.BackendRequest.Side;
import shaderstat.harness.runner.Runner;
import shaderstat.stats.Catalogue;

/**
 * What is to be measured at each commit. A path in it is the user's own, unless the commit holds one in its place.
 *
 * @param corpus with the build, if there is one
 * @param open a back end with a target for each of these sides of each GPU
 * @param options the command line's options for compiling, for another build of shaderstat
 */
public record SeriesRequest(
        CorpusSource corpus,
        String revision,
        DriverChoice driver,
        Function<List<Side>, Backend> open,
        Runner runner,
        List<String> options,
        Catalogue catalogue,
        Consumer<String> warn) {}
