package shaderstat.reports.render;

import shaderstat.reports.diff.Diff;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.importer.StatisticsFile;

/** Chooses among the layouts of shader-db's three scripts, by the driver whose figures a comparison holds. */
public final class OpenGlReport {
    private OpenGlReport() {}

    /** Whether an OpenGL driver gave its figures, to us or to a log. */
    public static boolean suits(Run run) {
        String backend = run.info().backend();
        return backend.equals(StatisticsFile.SHADER_DB) || backend.equals(StatisticsFile.OPENGL);
    }

    /** report.py reads nouveau's lines too, and says more of them than nv-report.py. */
    static String whole(Diff diff, Layout layout) {
        return isRadeonsi(diff) ? RadeonsiFormat.render(diff, layout) : ShaderDbFormat.render(diff, layout);
    }

    /** The part that the driver's developers paste into a commit message. */
    static void pasted(Text text, Diff diff) {
        if (isRadeonsi(diff)) {
            RadeonsiFormat.affectedTotals(text, diff);
        } else if (has(diff, "gpr") && has(diff, "bytes")) {
            NouveauFormat.write(text, diff);
        } else {
            ShaderDbFormat.changedSummaries(text, diff);
        }
    }

    private static boolean isRadeonsi(Diff diff) {
        return has(diff, "SGPRS");
    }

    /** To the letter, since other drivers have the same statistics in other spellings. */
    private static boolean has(Diff diff, String printedName) {
        for (Column column : diff.before().table().columns()) {
            if (column.statistic().name().equals(printedName)) {
                return suits(diff.before());
            }
        }
        return false;
    }
}
