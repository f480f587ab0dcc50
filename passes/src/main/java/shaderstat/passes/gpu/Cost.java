package shaderstat.passes.gpu;

import java.util.List;
import shaderstat.stats.toml.TomlTable;

/**
 * The machine instructions that something becomes.
 *
 * @param other instructions of no counted class, such as waits, exports and barriers
 * @param slow how many of the {@code valu} run at a quarter of the rate
 * @param vgprs the temporary registers that the sequence needs
 */
public record Cost(int valu, int salu, int vmem, int smem, int lds, int branches, int other, int slow, int vgprs) {
    static final Cost NOTHING = new Cost(0, 0, 0, 0, 0, 0, 0, 0, 0);
    static final Cost ONE_VALU = new Cost(1, 0, 0, 0, 0, 0, 0, 0, 0);

    private static final int MAX = 100_000;
    private static final List<String> FIELDS =
            List.of("valu", "salu", "vmem", "smem", "lds", "branches", "other", "slow", "vgprs");

    /** Reads a table of counts, or a bare number, which counts scalar instructions if asked and else vector ones. */
    static Cost read(TomlTable owner, String key, boolean scalar) {
        if (!(owner.value(key) instanceof TomlTable table)) {
            int count = owner.integer(key, 0, MAX);
            return new Cost(scalar ? 0 : count, scalar ? count : 0, 0, 0, 0, 0, 0, 0, 0);
        }
        table.allowOnly(FIELDS);
        int[] counts = new int[FIELDS.size()];
        for (String field : table.keys()) {
            counts[FIELDS.indexOf(field)] = table.integer(field, 0, MAX);
        }
        return new Cost(
                counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6], counts[7], counts[8]);
    }

    public int instrs() {
        return valu + salu + vmem + smem + lds + branches + other;
    }
}
