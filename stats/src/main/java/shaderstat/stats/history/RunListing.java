package shaderstat.stats.history;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Status;
import shaderstat.stats.store.StoredRun;

/** Runs as text for a terminal. */
public final class RunListing {
    private static final List<String> HEADINGS =
            List.of("NAME", "TIME", "BACKEND", "GPU", "REVISION", "SHADERS", "OK", "SHARD", "COMMIT", "BRANCH", "LABELS");
    private static final int FIELD_WIDTH = 13;

    private RunListing() {}

    /** One line a run. A column that is empty for all of them is left out. */
    public static String table(List<StoredRun> runs) {
        List<List<String>> rows = new ArrayList<>();
        int[] widths = new int[HEADINGS.size()];
        for (StoredRun run : runs) {
            List<String> cells = cells(run);
            rows.add(cells);
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], cells.get(i).length());
            }
        }
        rows.add(0, HEADINGS);
        StringBuilder text = new StringBuilder();
        for (List<String> cells : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                if (widths[i] > 0) {
                    line.append(padded(cells.get(i), Math.max(widths[i], HEADINGS.get(i).length()) + 2));
                }
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text.toString();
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
        StringBuilder text = new StringBuilder();
        field(text, "name", info.name());
        field(text, "time", time(info));
        field(text, "backend", info.backend());
        field(text, "gpu", info.gpu());
        field(text, "revision", info.compiler().revision());
        field(text, "build", info.compiler().build());
        fields(text, "environment", info.compiler().environment());
        fields(text, "setting", info.compiler().settings());
        field(text, "corpus", String.join(" ", info.corpus().paths()));
        field(text, "include", String.join(" ", info.corpus().includes()));
        field(text, "exclude", String.join(" ", info.corpus().excludes()));
        field(text, "fingerprint", info.corpus().fingerprint());
        field(text, "shard", shard(info));
        field(text, "commit", info.origin().commit());
        field(text, "branch", info.origin().branch());
        field(text, "labels", String.join(", ", info.origin().labels()));
        for (Status status : Status.values()) {
            int count = run.table().count(status);
            field(text, status.label(), count == 0 ? "" : count + " of " + run.table().size() + " shaders");
        }
        field(text, "statistics", String.join(", ", run.table().statisticNames()));
        return text.toString();
    }

    private static void fields(StringBuilder text, String name, Map<String, String> values) {
        values.forEach((key, value) -> field(text, name, key + "=" + value));
    }

    private static void field(StringBuilder text, String name, String value) {
        if (!value.isEmpty()) {
            text.append(padded(name, FIELD_WIDTH)).append(value).append('\n');
        }
    }

    private static String time(RunInfo info) {
        return info.time().truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String shard(RunInfo info) {
        return info.shard().isWhole() ? "" : info.shard().toString();
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
