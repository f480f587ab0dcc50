package shaderstat.ir.interpret;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.List;
import shaderstat.ir.Bits;
import shaderstat.ir.Resource;

/**
 * One made-up world: what memory holds at the start, and what textures and opaque operations answer. A value is drawn
 * when it is first asked for, to suit the shader that asks, and is the same for every shader after that.
 */
public final class Inputs {
    /** Enough elements to fill a workgroup, and few enough for a loop over them to end soon. */
    private static final int BUFFER_BYTES = 1024;

    private static final double[] COMMON_FLOATS = {0, 1};
    private static final double[] EXTREME_FLOATS = {
        0, -0.0, 1, -1, 0x1p-130, 0x1p100, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    final int bufferBytes;

    /** Whether others, outside the run, replace all of buffers and shared memory at every barrier. */
    final boolean othersWrite;

    private final long seed;
    private final ValueRange valueRange;
    private final LongLongHashMap drawn = new LongLongHashMap();

    Inputs(long seed, ValueRange valueRange, boolean othersWrite) {
        this(seed, valueRange, BUFFER_BYTES, othersWrite);
    }

    /** Every buffer gives {@code bufferBytes} as its size, though accesses are not held to that. */
    public Inputs(long seed, ValueRange valueRange, int bufferBytes) {
        this(seed, valueRange, bufferBytes, false);
    }

    private Inputs(long seed, ValueRange valueRange, int bufferBytes, boolean othersWrite) {
        this.othersWrite = othersWrite;
        this.bufferBytes = bufferBytes;
        this.seed = seed;
        this.valueRange = valueRange;
    }

    /** A word of a buffer, or of the push constants, as it was at the start. */
    public int word(Resource resource, long address) {
        return word(Memory.objectOf(resource), address, 32, new Usage());
    }

    /** The aligned word at the address. If it is new, it is filled with values of the given size. */
    int word(long object, long address, int bits, Usage usage) {
        long key = StableHashes.mix(object, address);
        int place = drawn.indexOf(key);
        if (drawn.indexExists(place)) {
            return (int) drawn.indexGet(place);
        }
        long word = 0;
        if (bits == 64) {
            word = draw(StableHashes.mix(object, address & ~7L), bits, usage) >>> (8 * (address & 4));
        }
        for (int shift = 0; bits < 64 && shift < 32; shift += Math.max(bits, 8)) {
            word |= draw(key + shift, bits, usage) << shift;
        }
        drawn.indexInsert(place, key, word);
        return (int) word;
    }

    /** The answer to a question whose every part has gone into the key. */
    long answer(long key, ProgramStep.Result result) {
        long full = StableHashes.mix(StableHashes.mix(key, result.index()), result.bits());
        int place = drawn.indexOf(full);
        if (drawn.indexExists(place)) {
            return drawn.indexGet(place);
        }
        long answer = draw(full, result.bits(), result.usage());
        drawn.indexInsert(place, full, answer);
        return answer;
    }

    int size() {
        return drawn.size();
    }

    /** Bits for a value that is undefined. They are noise, so that a result which wrongly depends on them shows it. */
    long noise(long key, int bits) {
        return StableHashes.mix(seed, key) & Bits.mask(bits);
    }

    private long draw(long key, int bits, Usage usage) {
        long choice = StableHashes.mix(seed, key);
        long random = StableHashes.mix(choice, 1);
        if (bits == 1) {
            return random & 1;
        }
        // A value that is read both ways is a float in some runs and an integer in others.
        boolean isFloat = !usage.isInteger()
                || (usage.isFloat() && (valueRange == ValueRange.LARGE || valueRange == ValueRange.WILD));
        boolean special = valueRange.aimsAtTests() && (choice & 7) == 0;
        if (isFloat && bits >= 16) {
            double[] specials = valueRange == ValueRange.WILD ? EXTREME_FLOATS : COMMON_FLOATS;
            return Bits.ofFloat(
                    special ? specials[Math.floorMod(random, specials.length)] : valueRange.real(random), bits);
        }
        List<Long> tested = usage.tested();
        if (valueRange.aimsAtTests() && !tested.isEmpty() && (choice & 8) == 0) {
            return tested.get(Math.floorMod(random, tested.size())) & Bits.mask(bits);
        }
        return (special && valueRange == ValueRange.WILD ? random : valueRange.integer(random)) & Bits.mask(bits);
    }
}
