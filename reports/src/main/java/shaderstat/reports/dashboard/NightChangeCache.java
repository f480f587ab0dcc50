package shaderstat.reports.dashboard;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.html.HtmlReport;
import shaderstat.reports.page.ReportJson;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.importer.AppAlignment;
import shaderstat.stats.store.Store;
import shaderstat.stats.store.StoredRun;

/** Gives the step between two runs: from the site if an earlier build left it, or else by writing their report. */
final class NightChangeCache {
    private final Store store;
    private final Site site;
    private final String maker;
    /** One night's run is the next night's baseline. */
    private @Nullable Run lastLoaded;

    private record Kept(String key, NightChange step) {}

    /** {@code maker} stands for all that a step depends on but its two runs. */
    NightChangeCache(Store store, Site site, String maker) {
        this.store = store;
        this.site = site;
        this.maker = SiteAddresses.digest(maker);
    }

    NightChange between(StoredRun before, StoredRun after, String report) throws IOException {
        String key = SiteAddresses.digest(maker + before.info() + before.checksum() + after.info() + after.checksum());
        String summary = SiteAddresses.summary(report);
        NightChange step = read(key, site.read(summary));
        if (step != null && (step.report().isEmpty() || site.has(report))) {
            site.keep(summary);
            if (!step.report().isEmpty()) {
                site.keep(report);
            }
            return step;
        }
        step = compare(before, after, report);
        // After the report, so that a summary never vouches for an old one.
        site.write(summary, ReportJson.text(new Kept(key, step)));
        return step;
    }

    /** Null if it was made from something else or is damaged; either way the step is worked out again. */
    private static @Nullable NightChange read(String key, byte @Nullable [] bytes) {
        try {
            Kept kept = bytes == null ? null : ReportJson.MAPPER.readValue(bytes, Kept.class);
            return kept != null && key.equals(kept.key) ? kept.step : null;
        } catch (IOException damaged) {
            return null;
        }
    }

    private NightChange compare(StoredRun before, StoredRun after, String report) throws IOException {
        Run beforeRun = load(before);
        Run afterRun = load(after);
        lastLoaded = afterRun;
        Diff diff;
        try {
            diff = Diff.of(AppAlignment.align(beforeRun, afterRun), afterRun);
        } catch (InputException nothingInCommon) {
            return NightChange.unrelated(before.shaders(), after.shaders());
        }
        site.write(report, HtmlReport.render(List.of(Comparison.of(diff, Gates.NONE))));
        return NightChange.of(diff, report);
    }

    private Run load(StoredRun run) {
        String name = run.info().name();
        return lastLoaded != null && lastLoaded.info().name().equals(name) ? lastLoaded : store.run(name);
    }
}
