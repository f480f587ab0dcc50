package shaderstat.harness.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import shaderstat.reports.diff.Selection;

/** Which apps, stages and statistics a report looks at. */
final class SelectionOptions {
    @Option(names = "--apps", arity = "1..*", paramLabel = "APP", description = "Keep only these apps.")
    private List<String> apps = new ArrayList<>();

    @Option(
            names = {"-S", "--stage"},
            split = ",",
            paramLabel = "STAGE",
            description = "Keep only these stages.")
    private List<String> stages = new ArrayList<>();

    @Option(
            names = "--stats",
            arity = "0..*",
            split = ",",
            paramLabel = "STAT",
            description = "Keep only these statistics.")
    private List<String> statistics = new ArrayList<>();

    @Option(
            names = {"-m", "--measurements"},
            split = ",",
            paramLabel = "STAT",
            description = "The same as --stats, under report.py's name.")
    private List<String> measurements = new ArrayList<>();

    Selection selection() {
        List<String> chosen = new ArrayList<>(statistics);
        chosen.addAll(measurements);
        return new Selection(apps, stages, chosen);
    }
}
