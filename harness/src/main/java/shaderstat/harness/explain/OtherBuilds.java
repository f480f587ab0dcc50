package shaderstat.harness.explain;

import com.fasterxml.jackson.databind.DeserializationFeature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shaderstat.harness.KeptBuilds;
import shaderstat.harness.builtin.BuiltinSetup;
import shaderstat.harness.explain.code.CodeDiff;
import shaderstat.reports.Explanation;
import shaderstat.reports.Explanation.Listing;
import shaderstat.reports.diff.Row;
import shaderstat.reports.page.ReportJson;
import shaderstat.stats.RunInfo;

/** Asks the build of shaderstat that made a run to explain it, through its own command line. */
final class OtherBuilds {
    private static final String MAIN = "shaderstat.harness.cli.Main";

    /** Each answer takes a process, and a report may have hundreds of examples. */
    private static final int MOST_ASKED = 12;

    private final List<String> options;
    private int asked;

    /** {@code options} are those that find the database and the project's settings. */
    OtherBuilds(List<String> options) {
        this.options = options;
    }

    static boolean madeByAnother(RunInfo run) {
        return run.backend().equals(BuiltinSetup.BACKEND) && !BuiltinSetup.isThisBuild(run);
    }

    /** Empty if that build was not kept, or cannot answer. */
    Optional<Explanation> explain(RunInfo run, Row row, boolean withIr) {
        Optional<String> classPath = KeptBuilds.classPath(run.compiler().build());
        if (classPath.isEmpty() || ++asked > MOST_ASKED) {
            return Optional.empty();
        }
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath.get(),
                MAIN,
                "explain",
                "--format",
                "json"));
        command.addAll(options);
        command.addAll(withIr ? List.of("--ir", "--", row.name(), run.name()) : List.of("--", row.name(), run.name()));
        try {
            Process child = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            Explanation answer = ReportJson.MAPPER
                    .readerFor(Explanation.class)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(child.getInputStream().readAllBytes());
            return Optional.of(answer);
        } catch (IOException noAnswer) {
            return Optional.empty();
        }
    }

    /** The diffs of the two builds' own accounts, listing by listing. */
    static Explanation contrast(Explanation before, Explanation after) {
        List<String> findings = new ArrayList<>(
                List.of("The runs were made by two builds of shaderstat, and each side was compiled by its own."));
        List<String> warnings = Stream.concat(before.findings().stream(), after.findings().stream())
                .filter(finding -> finding.startsWith("Warning") || finding.startsWith("It does not compile"))
                .toList();
        findings.addAll(warnings);
        List<Listing> listings = new ArrayList<>();
        for (Listing now : after.listings()) {
            for (Listing old : before.listings()) {
                if (old.title().equals(now.title()) && !now.title().equals(RecordedFigures.TITLE)) {
                    List<String> diff = CodeDiff.of(text(old), text(now));
                    listings.add(new Listing(now.title(), diff));
                    if (diff.isEmpty() && warnings.isEmpty() && now.title().equals("Final IR")) {
                        findings.add("The final IR is the same.");
                    }
                }
            }
        }
        return new Explanation(findings, listings);
    }

    private static String text(Listing plain) {
        return plain.lines().stream().map(line -> line.substring(2)).collect(Collectors.joining("\n"));
    }
}
