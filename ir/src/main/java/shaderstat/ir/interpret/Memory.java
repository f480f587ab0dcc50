package shaderstat.ir.interpret;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.ir.text.IrPrinter;

/**
 * All that a workgroup has written, over its {@link Inputs}. An object, such as a buffer or one invocation's outputs, is
 * a 64-bit key and has a range of addresses without end, so no access falls outside it.
 */
public final class Memory {
    /** What a load found. */
    record Loaded(long bits, boolean undefined, boolean written) {}

    /** An access's place, and who made it. */
    record Place(long object, long address, Instr instr, int lane) {}

    /** A word that has been written. */
    private static final class Word {
        final long key;
        Place place;
        int bits;
        int undefinedBits;

        Word(long key, Place place, int bits) {
            this.key = key;
            this.place = place;
            this.bits = bits;
        }
    }

    private final Inputs inputs;
    private final LongObjectHashMap<Word> words = new LongObjectHashMap<>();
    private final List<Word> inOrder = new ArrayList<>();
    private final @Nullable Races races;

    Memory(Inputs inputs, @Nullable Races races) {
        this.inputs = inputs;
        this.races = races;
    }

    /** The 32-bit value of a descriptor, from the key of its resource. */
    static long handle(long resource, long index) {
        return StableHashes.mix(resource, index) & Bits.mask(32);
    }

    /** The object of a resource that is no array. */
    static long objectOf(Resource resource) {
        long key = StableHashes.of(resource);
        return resource.space() == Space.PUSH_CONSTANT ? StableHashes.mix(key, 0) : handle(key, 0);
    }

    /** A word of a buffer as it is now. */
    public int word(Resource resource, long address) {
        Word word = words.get(StableHashes.mix(objectOf(resource), address));
        return word == null ? inputs.word(resource, address) : word.bits;
    }

    Loaded load(Place place, int size, Usage usage) {
        long bits = 0;
        long undefinedBits = 0;
        boolean written = false;
        for (int done = 0; done < size; ) {
            long at = place.address() + done / 8;
            int shift = 8 * (int) (at & 3);
            Word word = words.get(touch(place, at, false));
            int found = word == null ? inputs.word(place.object(), at & ~3L, size, usage) : word.bits;
            bits |= Integer.toUnsignedLong(found >>> shift) << done;
            undefinedBits |= word == null ? 0 : Integer.toUnsignedLong(word.undefinedBits >>> shift) << done;
            written |= word != null;
            done += 32 - shift;
        }
        return new Loaded(bits & Bits.mask(size), (undefinedBits & Bits.mask(size)) != 0, written);
    }

    void store(Place place, int size, long bits, boolean undefined) {
        for (int done = 0; done < size; ) {
            long at = place.address() + done / 8;
            int shift = 8 * (int) (at & 3);
            int mask = (int) (Bits.mask(Math.max(size, 8)) >>> done) << shift;
            Place aligned = (at & ~3L) == place.address()
                    ? place
                    : new Place(place.object(), at & ~3L, place.instr(), place.lane());
            long key = touch(place, at, true);
            Word word = words.get(key);
            if (word == null) {
                word = new Word(key, aligned, mask == -1 ? 0 : initial(aligned));
                words.put(key, word);
                inOrder.add(word);
            }
            word.place = aligned;
            word.bits = (word.bits & ~mask) | (((int) (bits >>> done) << shift) & mask);
            word.undefinedBits = undefined ? word.undefinedBits | mask : word.undefinedBits & ~mask;
            done += 32 - shift;
        }
    }

    /** Returns the key of the word that holds the address. */
    private long touch(Place place, long address, boolean writes) {
        long key = StableHashes.mix(place.object(), address & ~3L);
        if (races != null) {
            races.touch(key, place, writes);
        }
        return key;
    }

    private int initial(Place place) {
        return inputs.word(place.object(), place.address(), 32, new Usage());
    }

    /** The words that have been written, and the stand-ins that have been drawn. */
    int size() {
        return words.size() + inputs.size();
    }

    /** Whether it holds anything that another run could be held to. */
    boolean hasDefinedWord() {
        return inOrder.stream()
                .anyMatch(word -> word.undefinedBits != -1
                        && isEvidence(word.place.instr().op()));
    }

    /** A run that only waits, or only writes its own variables, shows nothing of what a shader computes. */
    static boolean isEvidence(Op op) {
        return op.hasEffect() && op != Op.STORE_VAR && op != Op.BARRIER && op != Op.MEMORY_BARRIER;
    }

    /** The first word that is defined here and that another run on the same inputs has left otherwise. */
    Optional<String> difference(Memory other) {
        for (Word expected : inOrder) {
            Word found = other.words.get(expected.key);
            int bits = found == null ? initial(expected.place) : found.bits;
            if (((bits ^ expected.bits) & ~expected.undefinedBits) != 0) {
                return Optional.of(describe(expected.place) + " was " + hex(expected.bits) + ", and is now "
                        + (found == null ? "missing" : hex(bits)));
            }
        }
        for (Word found : other.inOrder) {
            if (!words.containsKey(found.key) && found.bits != initial(found.place)) {
                return Optional.of(describe(found.place) + " is new, with " + hex(found.bits));
            }
        }
        return Optional.empty();
    }

    private static String describe(Place place) {
        Instr instr = place.instr();
        String what = instr.op().label();
        if (instr.detail() instanceof Resource resource) {
            what += " to " + IrPrinter.print(resource) + " at byte " + Long.toUnsignedString(place.address());
        }
        String line =
                instr.origin().line() == 0 ? "" : " (line " + instr.origin().line() + ")";
        return "invocation " + place.lane() + "'s " + what + line;
    }

    private static String hex(int word) {
        return "0x" + Integer.toHexString(word);
    }
}
