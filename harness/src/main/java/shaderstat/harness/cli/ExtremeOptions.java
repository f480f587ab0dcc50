package shaderstat.harness.cli;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import shaderstat.reports.diff.Extremes.End;

/** Which lists of one run's worst and best shaders are wanted. */
final class ExtremeOptions {
    @Option(
            names = "--worst",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "List the worst shaders of the first run (default: in every statistic).")
    private @Nullable List<String> worst;

    @Option(
            names = "--best",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "List the best shaders of the first run.")
    private @Nullable List<String> best;

    Map<End, List<String>> wanted() {
        Map<End, List<String>> wanted = new EnumMap<>(End.class);
        if (worst != null) {
            wanted.put(End.WORST, worst);
        }
        if (best != null) {
            wanted.put(End.BEST, best);
        }
        return wanted;
    }
}
