package shaderstat.reports.render;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
import shaderstat.stats.TextTable;
import shaderstat.stats.store.StoredRun;

/** Runs as text for a terminal. */
public final class RunListing {
    private static final List<String> HEADINGS = List.of(
            "NAME", "TIME", "BACKEND", "GPU", "REVISION", "SHADERS", "OK", "SHARD", "COMMIT", "BRANCH", "LABELS");

    private RunListing() {}

    /** One line a run. A column that is empty for all of them is left out. */
    public static String table(List<StoredRun> runs) {
        List<List<String>> rows = new ArrayList<>(List.of(HEADINGS));
        for (StoredRun run : runs) {
            rows.add(cells(run));
        }
        return TextTable.of(rows);
    }

    private static List<String> cells(StoredRun run) {
        RunInfo info = run.info();
        return List.of(
                info.name(),
                time(info),
                info.backend(),
                info.gpu(),
                info.compiler().revision(),
                Integer.toString(run.shaders()),
                Integer.toString(run.ok()),
                shard(info),
                info.origin().shortCommit(),
                info.origin().branch(),
                String.join(",", info.origin().labels()));
    }

    /** All that is recorded of one run, but for the texts of its revision and GPU model. */
    public static String describe(Run run) {
        RunInfo info = run.info();
        List<List<String>> rows = new ArrayList<>();
        field(rows, "name", info.name());
        field(rows, "time", time(info));
        field(rows, "backend", info.backend());
        field(rows, "gpu", info.gpu());
        field(rows, "revision", info.compiler().revision());
        field(rows, "build", info.compiler().build());
        fields(rows, "environment", info.compiler().environment());
        fields(rows, "setting", info.compiler().settings());
        field(rows, "corpus", String.join(" ", info.corpus().paths()));
        field(rows, "include", String.join(" ", info.corpus().includes()));
        field(rows, "exclude", String.join(" ", info.corpus().excludes()));
        field(rows, "fingerprint", info.corpus().fingerprint());
        field(rows, "shard", shard(info));
        field(rows, "commit", info.origin().commit());
        field(rows, "branch", info.origin().branch());
        field(rows, "labels", String.join(", ", info.origin().labels()));
        for (Status status : Status.values()) {
            int count = run.table().count(status);
            field(
                    rows,
                    status.label(),
                    count == 0 ? "" : count + " of " + run.table().size() + " shaders");
        }
        field(rows, "statistics", String.join(", ", run.table().statisticNames()));
        return TextTable.of(rows);
    }

    private static void fields(List<List<String>> rows, String name, Map<String, String> values) {
        values.forEach((key, value) -> field(rows, name, key + "=" + value));
    }

    private static void field(List<List<String>> rows, String name, String value) {
        if (!value.isEmpty()) {
            rows.add(List.of(name, value));
        }
    }

    private static String time(RunInfo info) {
        return info.time().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String shard(RunInfo info) {
        return info.shard().isWhole() ? "" : info.shard().toString();
    }
}
