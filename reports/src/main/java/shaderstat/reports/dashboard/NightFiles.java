package shaderstat.reports.dashboard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import shaderstat.reports.Comparison;
import shaderstat.reports.diff.Diff;
import shaderstat.reports.gate.Gates;
import shaderstat.reports.trend.ChangedShaders;
import shaderstat.reports.trend.Finding;
import shaderstat.reports.trend.History;
import shaderstat.stats.InputException;
import shaderstat.stats.Run;
import shaderstat.stats.importer.AppAlignment;
import shaderstat.stats.store.SharedResults;
import shaderstat.stats.store.Store;

/**
 * Goes through a track's nights, and leaves in the site each one's changed shaders and its reports. What an earlier build
 * made from the same runs is kept, so only new runs are loaded.
 */
final class NightFiles {
    /** Of the earlier nights that returning shaders were last measured on, this many get a report. */
    private static final int MOST_RETURN_REPORTS = 3;

    /** After so many nights, the results that were kept for the next are let go, since many are no longer used. */
    private static final int NIGHTS_SHARING = 16;

    private static final String NO_REPORT = " has nothing to compare";

    private final Store store;
    private final Site site;
    private final String maker;
    private final Track track;
    private final Set<String> reports = new HashSet<>();
    private final Map<Integer, Run> loaded = new LinkedHashMap<>();
    private SharedResults shared = new SharedResults();

    /** One of a night's files. */
    record Part(String madeFrom, int parts, ChangedShaders shaders) {}

    /** {@code maker} stands for all that the files depend on but their runs. */
    NightFiles(Store store, Site site, String maker, Track track) {
        this.store = store;
        this.site = site;
        this.maker = maker;
        this.track = track;
    }

    TrackHistory follow() throws IOException {
        History history = new History(track.nights().size());
        for (int night = 0; night < track.nights().size(); night++) {
            shared = night % NIGHTS_SHARING == 0 ? new SharedResults() : shared;
            history.add(changes(night));
            Set<Integer> baselines = new TreeSet<>();
            if (night > 0) {
                baselines.add(TrackHistory.baseline(history, night));
                history.returnsFrom(night).stream().limit(MOST_RETURN_REPORTS).forEach(baselines::add);
            }
            for (int from : baselines) {
                report(from, night);
            }
            int newest = night;
            loaded.keySet().removeIf(other -> other != newest);
        }
        return new TrackHistory(track, history, Finding.openIn(history), reports);
    }

    private List<ChangedShaders> changes(int night) throws IOException {
        String key = madeFrom(night - 1, night);
        List<ChangedShaders> parts = keptChanges(night, key);
        if (parts == null) {
            parts = ChangedShaders.between(night == 0 ? null : load(night - 1), load(night));
            for (int i = 0; i < parts.size(); i++) {
                site.write(partAddress(night, i), DataScript.of(new Part(key, parts.size(), parts.get(i))));
            }
        }
        return parts;
    }

    /** Null if they were made from something else or are damaged; either way they are worked out again. */
    private @Nullable List<ChangedShaders> keptChanges(int night, String key) throws IOException {
        List<ChangedShaders> parts = new ArrayList<>();
        Part part;
        do {
            part = DataScript.read(site.read(partAddress(night, parts.size())), Part.class);
            if (part == null || !key.equals(part.madeFrom())) {
                return null;
            }
            parts.add(part.shaders());
        } while (parts.size() < part.parts());
        for (int i = 0; i < parts.size(); i++) {
            site.keep(partAddress(night, i));
        }
        return parts;
    }

    private String partAddress(int night, int part) {
        return SiteAddresses.changes(track, night) + part + ".js";
    }

    private void report(int from, int night) throws IOException {
        String address = SiteAddresses.report(track, from, night);
        String key = madeFrom(from, night);
        String stamp = site.read(SiteAddresses.stamp(address));
        boolean exists = key.equals(stamp) && site.has(address);
        if (exists) {
            site.keep(address);
        } else if (!(key + NO_REPORT).equals(stamp)) {
            exists = writeReport(address, load(from), load(night));
        }
        // After the report, so that a stamp never vouches for an old one.
        site.write(SiteAddresses.stamp(address), exists ? key : key + NO_REPORT);
        if (exists) {
            reports.add(address);
        }
    }

    private boolean writeReport(String address, Run before, Run after) throws IOException {
        Diff diff;
        try {
            diff = Diff.of(AppAlignment.align(before, after), after);
        } catch (InputException nothingInCommon) {
            return false;
        }
        site.write(address, ReportPage.of(Comparison.of(diff, Gates.NONE)).html());
        return true;
    }

    private String madeFrom(int from, int night) {
        return SiteAddresses.digest(maker + (from < 0 ? "" : describe(from)) + describe(night));
    }

    private String describe(int night) {
        Night run = track.nights().get(night);
        return run.info().toString() + run.run().checksum();
    }

    private Run load(int night) {
        return loaded.computeIfAbsent(night, unused -> {
            Night wanted = track.nights().get(night);
            return new Run(
                    wanted.info(), store.run(wanted.run().info().name(), shared).table());
        });
    }
}
