package shaderstat.harness.blame;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.blame.FileDiff.Entry;
import shaderstat.harness.blame.FileDiff.Versions;
import shaderstat.harness.profile.LineCosts;
import shaderstat.harness.profile.LineCosts.Place;
import shaderstat.harness.profile.LineCosts.Sums;
import shaderstat.harness.profile.ShaderFile;
import shaderstat.passes.measure.Profile;
import shaderstat.reports.profile.CostLines;
import shaderstat.reports.profile.ProfileView;
import shaderstat.reports.profile.ShaderProfile.Tally;

/** The diff of one shader's source, with the change in cost beside each line, also beside lines that did not change. */
public final class CostListing {
    private static final int CONTEXT = 2;

    /** An edit shifts the waits of many lines a little. Of the cycles that moved, such a line needs this share to show. */
    private static final double LEAST_SHARE = 0.03;

    private final List<FileDiff> files;
    private final IdentityHashMap<Entry, Sums> changes = new IdentityHashMap<>();

    /** The change that no line listed so far accounts for. */
    private Tally elsewhere = Tally.ZERO;

    private CostListing(List<FileDiff> files) {
        this.files = files;
    }

    /** A unified diff. Empty if the source is not known, or if no line and no cost differs. */
    public static List<String> of(JobStage before, Profile old, JobStage after, Profile now) {
        CostListing listing = new CostListing(Versions.of(ShaderFile.of(before), ShaderFile.of(after)).stream()
                .filter(versions -> !versions.latest().isManifest())
                .map(FileDiff::of)
                .toList());
        listing.add(old, false);
        listing.add(now, true);
        return listing.lines();
    }

    private void add(Profile profile, boolean after) {
        int sign = after ? 1 : -1;
        for (Map.Entry<Place, Sums> line : LineCosts.byLine(profile).entrySet()) {
            Sums change = new Sums(
                    line.getValue().own().times(sign),
                    line.getValue().inclusive().times(sign),
                    0);
            elsewhere = elsewhere.plus(change.own());
            files.stream()
                    .map(file -> file.at(line.getKey(), after))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(entry -> changes.merge(entry, change, Sums::plus));
        }
    }

    private List<String> lines() {
        List<String> lines = new ArrayList<>();
        double leastCycles = LEAST_SHARE
                * (double) changes.values().stream()
                        .mapToLong(each -> Math.abs(each.own().cycles()))
                        .sum();
        files.forEach(file -> addFile(file, leastCycles, lines));
        if (!lines.isEmpty()) {
            lines.add(0, CostLines.HEADING);
            if (!elsewhere.equals(Tally.ZERO)) {
                lines.add(CostLines.line(' ', elsewhere, elsewhere, "", "other lines, and " + ProfileView.NO_LINE));
            }
        }
        return lines;
    }

    private void addFile(FileDiff file, double leastCycles, List<String> lines) {
        BitSet shown = new BitSet();
        for (int i = 0; i < file.entries.size(); i++) {
            Entry entry = file.entries.get(i);
            Tally own = changes.getOrDefault(entry, Sums.NOTHING).own();
            if (entry.isChanged()) {
                shown.set(Math.max(0, i - CONTEXT), Math.min(file.entries.size(), i + CONTEXT + 1));
            } else if (own.instrs() != 0 || (double) Math.abs(own.cycles()) > leastCycles) {
                shown.set(i);
            }
        }
        if (!shown.isEmpty()) {
            lines.add("@@ " + file.versions.latest().name());
        }
        shown.stream().mapToObj(file.entries::get).forEach(entry -> {
            char mark = entry.after == null ? '-' : entry.before == null ? '+' : ' ';
            Sums change = changes.getOrDefault(entry, Sums.NOTHING);
            elsewhere = elsewhere.plus(change.own().times(-1));
            int number = entry.line().first();
            for (String text : entry.line().written()) {
                lines.add(CostLines.line(mark, change.own(), change.inclusive(), Integer.toString(number++), text));
                change = Sums.NOTHING;
            }
        });
    }
}
