package shaderstat.passes.gpu;

import java.util.List;
import shaderstat.stats.toml.TomlTable;

/**
 * The machine instructions that something becomes.
 *
 * @param other instructions of no counted class, such as waits, exports and barriers
 * @param slow how many of the {@code valu} run at a quarter of the rate
 * @param vgprs the temporary registers that the sequence needs
 * @param cycles how long a wave is expected to take over it, where its waits and branches decide that; else 0
 */
public record Cost(
        int valu, int salu, int vmem, int smem, int lds, int branches, int other, int slow, int vgprs, int cycles) {
    static final Cost NOTHING = ofVector(0);
    static final Cost ONE_VALU = ofVector(1);

    private static final int MAX = 100_000;
    private static final List<String> FIELDS =
            List.of("valu", "salu", "vmem", "smem", "lds", "branches", "other", "slow", "vgprs", "cycles");

    /** Reads a table of counts, or a bare number, which counts scalar instructions if asked and else vector ones. */
    static Cost read(TomlTable owner, String key, boolean scalar) {
        if (!(owner.value(key) instanceof TomlTable table)) {
            int count = owner.integer(key, 0, MAX);
            return scalar ? ofScalar(count) : ofVector(count);
        }
        table.allowOnly(FIELDS);
        int[] counts = new int[FIELDS.size()];
        for (String field : table.keys()) {
            counts[FIELDS.indexOf(field)] = table.integer(field, 0, MAX);
        }
        return new Cost(
                counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6], counts[7], counts[8],
                counts[9]);
    }

    public static Cost ofVector(int instrs) {
        return new Cost(instrs, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    public static Cost ofScalar(int instrs) {
        return new Cost(0, instrs, 0, 0, 0, 0, 0, 0, 0, 0);
    }

    /** This and then that. */
    public Cost plus(Cost next) {
        return new Cost(
                valu + next.valu,
                salu + next.salu,
                vmem + next.vmem,
                smem + next.smem,
                lds + next.lds,
                branches + next.branches,
                other + next.other,
                slow + next.slow,
                Math.max(vgprs, next.vgprs),
                cycles + next.cycles);
    }

    public Cost times(int count) {
        return count <= 1 ? this : plus(times(count - 1));
    }

    public int instrs() {
        return valu + salu + vmem + smem + lds + branches + other;
    }
}
