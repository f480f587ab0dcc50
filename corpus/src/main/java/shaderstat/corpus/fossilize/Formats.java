package shaderstat.corpus.fossilize;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What a {@code VkFormat} holds. Vulkan numbers them in runs that differ only in how a component is encoded. */
final class Formats {
    private static final int R8_UNORM = 9;
    private static final int R16_UNORM = 70;
    private static final int R32_UINT = 98;
    private static final int R64_UINT = 110;

    /** Of the seven encodings of 8 and of 16 bits, these two and no others are integers. */
    private static final int UINT = 4;

    private static final int SINT = 5;

    /** By the first format of each run. One that is not known counts as having all four. */
    private static final NavigableMap<Integer, Integer> COMPONENTS = new TreeMap<>(Map.ofEntries(
            Map.entry(0, 0),
            Map.entry(1, 2),
            Map.entry(2, 4),
            Map.entry(4, 3),
            Map.entry(6, 4),
            Map.entry(R8_UNORM, 1),
            Map.entry(16, 2),
            Map.entry(23, 3),
            Map.entry(37, 4),
            Map.entry(R16_UNORM, 1),
            Map.entry(77, 2),
            Map.entry(84, 3),
            Map.entry(91, 4),
            Map.entry(R32_UINT, 1),
            Map.entry(101, 2),
            Map.entry(104, 3),
            Map.entry(107, 4),
            Map.entry(122, 3),
            Map.entry(124, 4)));

    private Formats() {}

    static int components(int format) {
        Map.Entry<Integer, Integer> run = COMPONENTS.floorEntry(format);
        return run == null ? 4 : run.getValue();
    }

    /** Right for the formats that have fewer than four components. */
    static boolean isInteger(int format) {
        if (format >= R32_UINT) {
            return has32Bits(format) && (format - R32_UINT) % 3 < 2;
        }
        int encoding = (format - (format >= R16_UNORM ? R16_UNORM : R8_UNORM)) % 7;
        return encoding == UINT || encoding == SINT;
    }

    static boolean has32Bits(int format) {
        return format >= R32_UINT && format < R64_UINT;
    }
}
