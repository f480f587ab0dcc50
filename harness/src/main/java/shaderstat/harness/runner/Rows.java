package shaderstat.harness.runner;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.harness.backend.Executable;
import shaderstat.harness.backend.Outcome;
import shaderstat.stats.Catalogue;
import shaderstat.stats.RunTable;
import shaderstat.stats.Statistic;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;

/** The shaders of one run, each waiting on a task, and the table that they make once the tasks are done. */
final class Rows {
    private final int target;
    private final boolean keepsDriverNames;
    private final List<Job> parts = new ArrayList<>();
    private final List<Task> tasks = new ArrayList<>();
    private final IdentityHashMap<Object, int[]> columnsByFields = new IdentityHashMap<>();

    Rows(int target, boolean keepsDriverNames) {
        this.keepsDriverNames = keepsDriverNames;
        this.target = target;
    }

    void add(Job part, Task task) {
        parts.add(part);
        tasks.add(task);
    }

    RunTable build(Catalogue catalogue) {
        TableBuilder table = new TableBuilder(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            Job part = parts.get(i);
            Outcome outcome = tasks.get(i).outcome(target);
            if (outcome.status() != Status.OK) {
                addFailure(table, part, outcome);
            }
            for (Executable executable : outcome.executables()) {
                add(table, part, executable, columns(table, executable.fields(), catalogue));
            }
        }
        return table.build();
    }

    private static void addFailure(TableBuilder table, Job part, Outcome outcome) {
        if (part.stages().isEmpty()) {
            table.row(part.app(), part.shader(), JobStage.UNKNOWN).status(outcome.status(), outcome.reason());
        }
        for (JobStage stage : part.stages()) {
            table.row(part.app(), part.shader(), stage.label()).status(outcome.status(), outcome.reason());
            table.fingerprint(stage.content().low());
        }
    }

    private static void add(TableBuilder table, Job part, Executable executable, int[] columns) {
        boolean sameStage = executable.stage().equals(Executable.SAME_STAGE);
        String stage = sameStage ? part.stages().get(0).label() : executable.stage();
        table.row(part.app(), part.shader(), stage).status(Status.OK, executable.note());
        table.fingerprint(fingerprint(part, stage).low());
        long[] values = executable.values();
        for (int i = 0; i < columns.length; i++) {
            if (executable.fields().get(i).real()) {
                table.set(columns[i], Double.longBitsToDouble(values[i]));
            } else {
                table.set(columns[i], values[i]);
            }
        }
    }

    /** A driver may make one executable of several stages, and then it has the fingerprint of them all. */
    private static Fingerprint fingerprint(Job part, String label) {
        for (JobStage stage : part.stages()) {
            if (stage.label().equals(label)) {
                return stage.content();
            }
        }
        return part.fingerprint();
    }

    private int[] columns(TableBuilder table, List<Executable.Field> fields, Catalogue catalogue) {
        int[] columns = columnsByFields.get(fields);
        if (columns == null) {
            columns = new int[fields.size()];
            for (int i = 0; i < columns.length; i++) {
                String name = fields.get(i).statistic();
                Statistic statistic = catalogue.statistic(name);
                columns[i] = table.column(keepsDriverNames ? statistic.shownAs(name) : statistic);
            }
            columnsByFields.put(fields, columns);
        }
        return columns;
    }
}
