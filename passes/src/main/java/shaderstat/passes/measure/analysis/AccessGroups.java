package shaderstat.passes.measure.analysis;

import java.util.Arrays;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.measure.flat.EntryKind;
import shaderstat.passes.measure.flat.Listing;

/**
 * The entries that one machine instruction serves: loads or stores of neighbouring addresses in one block, and the
 * results of an image operation. The first load or the last store leads its group, which is issued there.
 */
public final class AccessGroups {
    /** The streams of a block that an access is compared with. It keeps a huge block linear. */
    private static final int STREAM_WINDOW = 32;

    // A sort key is a stream, then an address, then a position.
    private static final int FIELD_BITS = 21;
    private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;

    /** Where address 0 lies in a key, since what is added to a dynamic offset may be negative. */
    private static final int ORIGIN = 1 << (FIELD_BITS - 2);

    /** By entry: its leader, or 0. By leader: its first member, and its width. By member: the next, and its dword. */
    private final int[] leaders;

    private final int[] firsts;
    private final byte[] widths;
    private final int[] next;
    private final byte[] dwords;

    private final Listing listing;
    private final Unit[] units;
    private final boolean scalarUnit;
    private final AccessSpans spans;

    /** The accesses that began the streams of the current block, and the dynamic parts of their addresses. */
    private final int[] streams = new int[STREAM_WINDOW];

    private final int[] streamOffsets = new int[STREAM_WINDOW];
    private int streamCount;
    private int vertexStream;

    /** For shared memory, and for all else: the last access that others may not be moved past. */
    private final int[] lastWrites = new int[2];

    private final int[] lastReads = new int[2];
    private long[] keys = new long[64];
    private int keyCount;

    public AccessGroups(Listing listing, Placement placement, GpuModel gpu) {
        this.listing = listing;
        units = placement.units;
        scalarUnit = gpu.has(Feature.SCALAR_UNIT);
        spans = new AccessSpans(gpu.has(Feature.SCALAR_TRIPLES));
        leaders = new int[listing.size()];
        firsts = new int[listing.size()];
        widths = new byte[listing.size()];
        next = new int[listing.size()];
        dwords = new byte[listing.size()];
    }

    /** The entry itself if it is in no group. */
    public int leader(int entry) {
        return leaders[entry] == 0 ? entry : leaders[entry];
    }

    /** The members are in the order of their addresses. For an operation with many results, these are its extracts. */
    public int first(int leader) {
        return firsts[leader] == 0 && listing.op(leader).accessesMemory() ? leader : firsts[leader];
    }

    /** 0 after the last. */
    public int next(int member) {
        return next[member];
    }

    /** Which of its group's dwords holds it. */
    public int dword(int member) {
        return dwords[member];
    }

    /** The dwords that an access's instruction moves. */
    public int width(int leader) {
        return widths[leader] > 0 ? widths[leader] : Math.max(1, bytes(leader) / Integer.BYTES);
    }

    /** Without {@code wide}, only what the source accesses as one vector is merged. */
    public void merge(boolean wide) {
        for (int entry = 1; entry < listing.size(); entry++) {
            Op op = listing.op(entry);
            if (listing.kind(entry) != EntryKind.INSTR) {
                streamCount = 0;
            } else if (op == Op.EXTRACT) {
                int whole = listing.operand(entry, 0);
                leaders[entry] = whole;
                next[entry] = firsts[whole];
                firsts[whole] = entry;
            } else if ((op == Op.LOAD || op == Op.STORE) && entry < FIELD_MASK) {
                collect(entry);
            } else if (op.writesMemory()) {
                Arrays.fill(lastWrites, entry);
                Arrays.fill(lastReads, entry);
            }
        }
        Arrays.sort(keys, 0, keyCount);
        for (int start = 0, end = 0; start < keyCount; start = end) {
            while (end < keyCount && stream(end) == stream(start)) {
                end++;
            }
            mergeStream(start, end, wide);
        }
    }

    private void collect(int access) {
        Instr instr = listing.instr(access);
        Space space = instr.resource().space();
        boolean store = instr.op() == Op.STORE;
        if (!units[access].isMemory()) {
            return;
        }
        long address = ORIGIN + instr.imm();
        int dynamic = listing.operand(access, 1);
        if (listing.isConstant(dynamic)) {
            address += listing.imm(dynamic);
            dynamic = 0;
        } else if (listing.op(dynamic) == Op.IADD && listing.isConstant(listing.operand(dynamic, 1))) {
            address += (int) listing.imm(listing.operand(dynamic, 1));
            dynamic = listing.operand(dynamic, 0);
            if (scalarUnit && !space.isWritable() && units[access] == Unit.VMEM) {
                listing.setOperandAt(listing.firstSlot(access) + 1, dynamic);
            }
        }
        int kind = units[access] == Unit.LDS ? 0 : 1;
        boolean mayChange = space.isWritable() && !instr.has(Instr.READ_ONLY);
        if (!instr.has(Instr.VOLATILE) && address >= 0 && address <= FIELD_MASK) {
            int stream = streamOf(access, dynamic, !mayChange ? 0 : store ? lastReads[kind] : lastWrites[kind]);
            if (keyCount == keys.length) {
                keys = Arrays.copyOf(keys, keyCount * 2);
            }
            keys[keyCount++] = ((long) stream << FIELD_BITS | address) << FIELD_BITS | access;
        }
        if (store) {
            lastWrites[kind] = access;
        } else if (mayChange) {
            lastReads[kind] = access;
        }
    }

    /** The first access since {@code fence} that differs from this one in its constant address alone. */
    private int streamOf(int access, int dynamic, int fence) {
        if (listing.isFixedInput(access)
                && units[access] == Unit.VMEM
                && !listing.instr(access).resource().has(Resource.ARRAYED)) {
            vertexStream = vertexStream == 0 ? access : vertexStream;
            return vertexStream;
        }
        for (int i = streamCount - 1; i >= Math.max(0, streamCount - STREAM_WINDOW); i--) {
            int first = streams[i % STREAM_WINDOW];
            if (streamOffsets[i % STREAM_WINDOW] == dynamic
                    && first > fence
                    && listing.op(first) == listing.op(access)
                    && units[first] == units[access]
                    && listing.operand(first, 0) == listing.operand(access, 0)
                    && listing.instr(first)
                            .resource()
                            .equals(listing.instr(access).resource())) {
                return first;
            }
        }
        streams[streamCount % STREAM_WINDOW] = access;
        streamOffsets[streamCount++ % STREAM_WINDOW] = dynamic;
        return access;
    }

    private void mergeStream(int start, int end, boolean wide) {
        int any = position(start);
        boolean located = listing.space(any) == Space.INPUT;
        spans.clear();
        for (int key = start; key < end; key++) {
            int access = position(key);
            boolean sameVector = key > start
                    && (located
                            ? address(key) / AccessSpans.VECTOR_BYTES == address(key - 1) / AccessSpans.VECTOR_BYTES
                            : listing.origin(access) == listing.origin(position(key - 1)));
            spans.add(key, address(key), bytes(access), sameVector, located);
        }
        if (wide && located) {
            spans.packAttributes();
        } else if (wide) {
            spans.merge(units[any], listing.op(any) == Op.LOAD);
        }
        for (int span = 0; span < spans.count(); span++) {
            link(spans.firstKey(span), span + 1 < spans.count() ? spans.firstKey(span + 1) : end, units[any]);
        }
    }

    private void link(int start, int end, Unit unit) {
        boolean load = listing.op(position(start)) == Op.LOAD;
        int leader = position(start);
        for (int key = start + 1; key < end; key++) {
            leader = load ? Math.min(leader, position(key)) : Math.max(leader, position(key));
        }
        firsts[leader] = position(start);
        int base = address(start) & -Integer.BYTES;
        int width = 0;
        for (int key = start; key < end; key++) {
            int access = position(key);
            int dword = (address(key) - base) / Integer.BYTES;
            // Members that lie far apart were joined by what is between them being left out.
            if (unit != Unit.SMEM
                    && dword > width
                    && (unit == Unit.LDS
                            || address(key) / AccessSpans.VECTOR_BYTES
                                    != address(key - 1) / AccessSpans.VECTOR_BYTES)) {
                base += (dword - width) * Integer.BYTES;
                dword = width;
            }
            dwords[access] = (byte) dword;
            width = Math.max(width, dword + Math.max(1, bytes(access) / Integer.BYTES));
            next[access] = key + 1 < end ? position(key + 1) : 0;
            if (access != leader) {
                leaders[access] = leader;
                shareAddress(leader, access);
            }
        }
        widths[leader] = (byte) (unit == Unit.SMEM ? spans.scalarDwords(width) : width);
    }

    private void shareAddress(int leader, int follower) {
        if (listing.op(follower) == Op.LOAD) {
            listing.dropOperands(follower);
        } else {
            listing.setOperandAt(listing.firstSlot(follower) + 1, listing.operand(leader, 1));
        }
    }

    private int position(int key) {
        return (int) keys[key] & FIELD_MASK;
    }

    private long stream(int key) {
        return keys[key] >>> (2 * FIELD_BITS);
    }

    private int address(int key) {
        return (int) (keys[key] >>> FIELD_BITS) & FIELD_MASK;
    }

    private int bytes(int access) {
        return Math.max(
                1, listing.bits(listing.op(access) == Op.LOAD ? access : listing.operand(access, 2)) / Byte.SIZE);
    }
}
