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
 * Merges loads, or stores, of neighbouring addresses in one block into wide accesses. The first of a group in program
 * order leads it and pays for the instruction.
 */
public final class AccessGroups {
    private static final int VECTOR_BYTES = 16;
    private static final int SCALAR_BYTES = 64;

    /** The streams of a block that an access is compared with. It keeps a huge block linear. */
    private static final int STREAM_WINDOW = 32;

    // A sort key is a stream, then an address, then a position.
    private static final int FIELD_BITS = 21;
    private static final int FIELD_MASK = (1 << FIELD_BITS) - 1;

    /** For an access that follows a leader, that leader; else 0. */
    public final int[] leaders;

    /** Links a leader and its followers; 0 ends the list. */
    public final int[] next;

    private final Listing listing;
    private final Unit[] units;
    private final boolean foldsUniformOffsets;

    /** The accesses that began the streams of the current block, and the dynamic parts of their addresses. */
    private final int[] streams = new int[STREAM_WINDOW];

    private final int[] streamOffsets = new int[STREAM_WINDOW];
    private int streamCount;
    private int lastWrite;
    private int lastRead;
    private long[] keys = new long[64];
    private int keyCount;

    public AccessGroups(Listing listing, Placement placement, GpuModel gpu) {
        this.listing = listing;
        units = placement.units;
        foldsUniformOffsets = gpu.has(Feature.SCALAR_UNIT);
        leaders = new int[listing.size];
        next = new int[listing.size];
    }

    public void merge(Combiner combiner) {
        for (int entry = 1; entry < Math.min(listing.size, FIELD_MASK); entry++) {
            Op op = listing.ops[entry];
            if (listing.kinds[entry] != EntryKind.INSTR) {
                streamCount = 0;
            } else if ((op == Op.LOAD || op == Op.STORE) && combiner.isNeeded(entry)) {
                collect(entry);
            } else if (op.writesMemory()) {
                lastWrite = entry;
                lastRead = entry;
            }
        }
        Arrays.sort(keys, 0, keyCount);
        for (int start = 0; start < keyCount; ) {
            start = link(start, groupEnd(start));
        }
    }

    private void collect(int access) {
        Instr instr = listing.instrs[access];
        Resource resource = instr.resource();
        boolean store = instr.op() == Op.STORE;
        boolean systemValue = !store && resource.builtIn() != Resource.NONE && !units[access].isMemory();
        if (units[access] == Unit.NONE || systemValue) {
            return;
        }
        long address = instr.imm();
        int dynamic = listing.operand(access, 1);
        if (listing.isConstant(dynamic)) {
            address += listing.imm(dynamic);
            dynamic = 0;
        } else if (listing.ops[dynamic] == Op.IADD
                && listing.arity(dynamic) == 2
                && listing.isConstant(listing.operand(dynamic, 1))) {
            address += listing.imm(listing.operand(dynamic, 1));
            dynamic = listing.operand(dynamic, 0);
            if (foldsUniformOffsets && !resource.space().isWritable()) {
                listing.operands[listing.from[access] + 1] = dynamic;
            }
        }
        boolean mayChange = resource.space().isWritable() && !instr.has(Instr.READ_ONLY);
        if (!instr.has(Instr.VOLATILE) && address >= 0 && address <= FIELD_MASK) {
            int stream = streamOf(access, dynamic, !mayChange ? 0 : store ? lastRead : lastWrite);
            if (keyCount == keys.length) {
                keys = Arrays.copyOf(keys, keyCount * 2);
            }
            keys[keyCount++] = ((long) stream << FIELD_BITS | address) << FIELD_BITS | access;
        }
        if (store) {
            lastWrite = access;
        } else if (mayChange) {
            lastRead = access;
        }
    }

    /** The first access since {@code fence} that differs from this one in its constant address alone. */
    private int streamOf(int access, int dynamic, int fence) {
        for (int i = streamCount - 1; i >= Math.max(0, streamCount - STREAM_WINDOW); i--) {
            int first = streams[i % STREAM_WINDOW];
            if (streamOffsets[i % STREAM_WINDOW] == dynamic
                    && first > fence
                    && listing.ops[first] == listing.ops[access]
                    && units[first] == units[access]
                    && listing.operand(first, 0) == listing.operand(access, 0)
                    && listing.instrs[first].resource().equals(listing.instrs[access].resource())) {
                return first;
            }
        }
        streams[streamCount % STREAM_WINDOW] = access;
        streamOffsets[streamCount++ % STREAM_WINDOW] = dynamic;
        return access;
    }

    private int groupEnd(int start) {
        int first = position(start);
        Space space = listing.space(first);
        boolean located = space == Space.INPUT || space == Space.OUTPUT;
        // Streams are far apart in these numbers, so the limit also ends the group where its stream ends.
        long base = located ? address(start) & -VECTOR_BYTES : address(start);
        long limit = base + (units[first] == Unit.SMEM ? SCALAR_BYTES : VECTOR_BYTES);
        // A load may fetch bytes that nothing reads, within what was probably one vector; a store cannot skip any.
        int hole = located || listing.ops[first] == Op.LOAD ? VECTOR_BYTES - Integer.BYTES : 0;
        int end = start + 1;
        while (end < keyCount
                && address(end) < limit
                && address(end) <= address(end - 1) + bytes(position(end - 1)) + hole) {
            end++;
        }
        return end;
    }

    private int link(int start, int end) {
        int leader = position(start);
        for (int i = start + 1; i < end; i++) {
            leader = Math.min(leader, position(i));
        }
        int last = leader;
        for (int i = start; i < end; i++) {
            int access = position(i);
            if (access != leader) {
                leaders[access] = leader;
                next[last] = access;
                last = access;
                shareAddress(leader, access);
            }
        }
        return end;
    }

    private void shareAddress(int leader, int follower) {
        if (listing.ops[follower] == Op.LOAD) {
            listing.to[follower] = listing.from[follower];
        } else {
            listing.operands[listing.from[follower] + 1] = listing.operand(leader, 1);
        }
    }

    private int position(int key) {
        return (int) keys[key] & FIELD_MASK;
    }

    private long address(int key) {
        return keys[key] >>> FIELD_BITS;
    }

    private int bytes(int access) {
        return listing.bits[listing.ops[access] == Op.LOAD ? access : listing.operand(access, 2)] / Byte.SIZE;
    }
}
