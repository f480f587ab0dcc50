package shaderstat.reports.diff;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import shaderstat.reports.number.Figures;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Statistic;

/** Finds where two runs are not like for like. What a run does not record is not taken to differ. */
final class Notices {
    private Notices() {}

    static List<String> of(Diff diff) {
        RunInfo before = diff.before().info();
        RunInfo after = diff.after().info();
        List<String> notices = new ArrayList<>();
        if (differ(before.gpu(), after.gpu())) {
            notices.add("The GPUs differ: " + before.gpu() + " before, " + after.gpu() + " after.");
        } else if (differ(before.compiler().gpuModel(), after.compiler().gpuModel())) {
            notices.add("The GPU models differ, although both are named " + after.gpu() + ".");
        }
        if (!differ(before.gpu(), after.gpu()) && differ(device(before), device(after))) {
            notices.add("The devices differ: " + device(before) + " before, " + device(after) + " after.");
        }
        if (!diff.hasOneProducer()) {
            notices.add("The back ends differ: " + before.backend() + " before, " + after.backend()
                    + " after. Code hashes are not compared.");
        }
        SourceChanges changes = diff.sourceChanges();
        if (changes != null) {
            notices.addAll(changes.notes());
        } else if (differ(before.corpus().fingerprint(), after.corpus().fingerprint())) {
            notices.add("The corpus differs: shaders were edited, added or removed between the runs.");
        }
        addUnsharedStatistics(notices, diff, diff.before(), diff.after(), "before");
        addUnsharedStatistics(notices, diff, diff.after(), diff.before(), "after");
        for (StatisticDiff statistic : diff.statistics()) {
            if (statistic.total().inOneRunOnly() > 0) {
                notices.add(statistic.name() + " leaves out "
                        + Figures.count(statistic.total().inOneRunOnly(), "shader")
                        + " for which only one run has it.");
            }
        }
        return notices;
    }

    /** A shim and RADV's null device give one chip other figures, so which it was is part of the device. */
    private static String device(RunInfo run) {
        Map<String, String> settings = run.compiler().settings();
        String name = settings.getOrDefault(RunInfo.Compiler.DEVICE, "").strip();
        String shim = settings.get(RunInfo.Compiler.SHIM);
        if (name.isEmpty() || shim == null) {
            return name;
        }
        // An integrated GPU on a shim takes its name from the machine's processor.
        return "a shim (" + (shim.contains("=") ? shim : name) + ")";
    }

    private static boolean differ(String before, String after) {
        return !before.isEmpty() && !after.isEmpty() && !before.equals(after);
    }

    private static void addUnsharedStatistics(List<String> notices, Diff diff, Run run, Run other, String side) {
        List<String> names = new ArrayList<>();
        for (Column column : run.table().measures()) {
            Statistic statistic = column.statistic();
            if (diff.selection().includes(statistic) && other.table().column(statistic) == null) {
                names.add(statistic.name());
            }
        }
        if (!names.isEmpty() && diff.compared() > 0) {
            notices.add("Not compared, as only the '" + side + "' run has them: " + String.join(", ", names) + ".");
        }
    }
}
