package shaderstat.stats.chip;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shaderstat.stats.Catalogue;
import shaderstat.stats.Column;
import shaderstat.stats.Run;
import shaderstat.stats.RunInfo;
import shaderstat.stats.Statistic;
import shaderstat.stats.Statistic.Direction;

/**
 * {@code Occupancy}, {@code Registers} and {@code Spills}: each vendor's own figures under one name, so that one rule
 * serves every GPU. They are worked out when asked for, and are no columns of a run.
 */
public final class VendorFigures {
    public static final Statistic OCCUPANCY = measure("Occupancy", Direction.HIGHER, false);
    public static final Statistic REGISTERS = measure("Registers", Direction.LOWER, true);
    public static final Statistic SPILLS = measure("Spills", Direction.LOWER, true);
    public static final List<Statistic> ALL = List.of(OCCUPANCY, REGISTERS, SPILLS);

    /** The setting in which a run of a GPU model has its most waves, written as in chips.txt. */
    public static final String MOST_WAVES = "most-waves";

    private static final List<String> WAVES = List.of("MaxWaves", "MaxWarps", "Threads", "VRT threads");

    /** The first that a run has. Before Xe3, Intel's GRFs are 128 for every shader. */
    private static final List<String> REGISTER_COUNTS =
            List.of("VGPRs", "GPRs", "Full", "WorkRegisters", "MaxLiveRegisters", "GRFs", "max-temps", "Temp count");

    /** The sum of the first group that a run has any of. */
    private static final List<List<String>> SPILL_COUNTS =
            List.of(List.of("SpillVGPRs", "SpillSGPRs"), List.of("STPs"), List.of("SpillSize"), List.of("local"));

    private static final int SMALL_WAVE = 32;

    private VendorFigures() {}

    /** The run's column of this name in any spelling, or else the vendor's figure of this name, or else null. */
    public static @Nullable Column find(Run run, String typed) {
        Statistic wanted = Catalogue.standard().statistic(typed);
        for (Column column : run.table().columns()) {
            Statistic statistic = column.statistic();
            boolean named = statistic.key().equals(wanted.key())
                    || Catalogue.normalise(statistic.name()).equals(Catalogue.normalise(typed));
            if (named && !statistic.isHash()) {
                return column;
            }
        }
        if (wanted.key().equals(OCCUPANCY.key())) {
            return occupancy(run);
        }
        if (wanted.key().equals(REGISTERS.key())) {
            return sum(
                    REGISTERS,
                    run,
                    present(run, REGISTER_COUNTS).stream().limit(1).toList());
        }
        for (List<String> group : wanted.key().equals(SPILLS.key()) ? SPILL_COUNTS : List.<List<String>>of()) {
            if (!present(run, group).isEmpty()) {
                return sum(SPILLS, run, present(run, group));
            }
        }
        return null;
    }

    /** The names of the run's measures, with Occupancy in place of a count of waves, whose maximum varies by shader. */
    public static List<String> rankable(Run run) {
        List<Column> waves = occupancy(run) == null ? List.of() : present(run, WAVES);
        return run.table().measures().stream()
                .map(column -> (waves.contains(column) ? OCCUPANCY : column.statistic()).name())
                .toList();
    }

    /** The names under which any vendor counts waves or spills. */
    public static Stream<String> wavesAndSpills() {
        return Stream.concat(WAVES.stream(), SPILL_COUNTS.stream().flatMap(List::stream));
    }

    /** For the end of a message that a run has no such statistic; empty if there is nothing to add. */
    public static String whyAbsent(Run run, String typed) {
        boolean lacksChip = Catalogue.normalise(typed).equals(OCCUPANCY.key())
                && !present(run, WAVES).isEmpty();
        return lacksChip ? ", since it is a share of a chip's maximum; name the chip with --gpu" : "";
    }

    private static @Nullable Column occupancy(Run run) {
        List<Column> percent = present(run, List.of("ThreadOccupancy"));
        List<Column> waves = present(run, WAVES);
        WaveLimit limit = limitOf(run.info());
        if (!percent.isEmpty() || waves.isEmpty() || limit.most() == 0) {
            return sum(OCCUPANCY, run, percent);
        }
        // Unlike RADV, which zink also reports, radeonsi counts a wave as one whatever its size.
        boolean radeonsi = Set.of("opengl", "shader-db").contains(run.info().backend())
                && present(run, List.of("PreVGPRs")).isEmpty();
        boolean scales = limit.countsWave32() && !radeonsi;
        Column sizes = run.table().column(Catalogue.standard().statistic("SubgroupSize"));
        return Column.computed(OCCUPANCY, run.table().size(), row -> {
            boolean small = sizes != null && sizes.value(row) == SMALL_WAVE;
            // Two decimals, so that a budget of 33.33 is met by a third and sums print plainly.
            return Math.rint(1e4 * waves.get(0).value(row) / (limit.most() * (scales && !small ? 2 : 1))) / 100;
        });
    }

    private static WaveLimit limitOf(RunInfo run) {
        String recorded = run.compiler().settings().get(MOST_WAVES);
        return recorded != null
                ? WaveLimit.parse(recorded)
                : Chips.of(run.compiler()).map(Chip::waves).orElse(WaveLimit.UNKNOWN);
    }

    private static @Nullable Column sum(Statistic statistic, Run run, List<Column> parts) {
        if (parts.isEmpty()) {
            return null;
        }
        return Column.computed(statistic, run.table().size(), row -> {
            double sum = 0;
            for (Column part : parts) {
                sum += part.value(row);
            }
            return sum;
        });
    }

    private static List<Column> present(Run run, List<String> names) {
        List<Column> columns = new ArrayList<>();
        for (String name : names) {
            Column column = run.table().column(Catalogue.standard().statistic(name));
            if (column != null) {
                columns.add(column);
            }
        }
        return columns;
    }

    private static Statistic measure(String name, Direction direction, boolean isCount) {
        return new Statistic(name, Catalogue.normalise(name), direction, Statistic.Kind.MEASURE, isCount, 0)
                .shownAs(name);
    }
}
