package shaderstat.passes.measure.flat;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.CostClass;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;

/** Makes a shader's {@link Listing}. */
final class Flattener {
    private static final int ROOM_FOR_MARKERS = 32;
    private static final int INPUT_DWORDS = 128;

    private final Listing listing;

    /** By instruction id; 0 for a constant that is not listed yet. */
    private final int[] positions;

    private final int[] loadedDescriptors;

    /** By dword: the first load of that input. */
    private final @Nullable Instr[] inputs = new Instr[INPUT_DWORDS];

    private final BitSet closedRegions = new BitSet();
    private int region = Listing.ENTRY;
    private int loop;

    private Flattener(Shader shader) {
        positions = new int[shader.idBound()];
        loadedDescriptors = new int[shader.idBound()];
        listing = new Listing(shader.idBound() + shader.idBound() / 8 + ROOM_FOR_MARKERS);
    }

    static Listing flatten(Shader shader) {
        Flattener flattener = new Flattener(shader);
        flattener.mark(EntryKind.ENTRY, Listing.ENTRY, 0);
        flattener.list(shader.body(), Listing.ENTRY);
        flattener.mark(EntryKind.EXIT, Listing.ENTRY, flattener.listing.operandCount);
        return flattener.listing;
    }

    private void list(Region contents, int opener) {
        int outer = region;
        region = opener;
        Block block = contents.first();
        while (true) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                list(instr);
            }
            Construct construct = block.nextConstruct();
            if (construct instanceof If branch) {
                list(branch);
            } else if (construct instanceof Loop inner) {
                list(inner);
            } else {
                break;
            }
            block = construct.after();
        }
        Label target = block.jump();
        if (target != null) {
            Block landing = target.isBreak()
                    ? target.loop().after()
                    : target.loop().latch().first();
            edge(
                    target.isBreak() ? EntryKind.BREAK : EntryKind.CONTINUE,
                    loop,
                    landing,
                    landing.hasPhis() ? target.edgeOf(block) : 0);
        }
        closedRegions.set(opener);
        region = outer;
    }

    private void list(Instr instr) {
        int count = instr.op() == Op.PHI ? 0 : instr.argCount();
        if (isSharedInput(instr)) {
            return;
        }
        boolean access =
                instr.op().costClass() == CostClass.TEXTURE || instr.op().accessesMemory();
        for (int i = 0; access && i < count; i++) {
            loadDescriptor(instr.arg(i));
        }
        int first = listing.operandCount;
        for (int i = 0; i < count; i++) {
            Instr operand = instr.arg(i);
            if (access && operand.op() == Op.DESCRIPTOR) {
                listing.appendOperand(loadedDescriptors[operand.id()]);
            } else {
                read(operand);
            }
        }
        positions[instr.id()] = define(instr, first);
        listing.irInstrs++;
    }

    /** An input is loaded once, however many branches read it. */
    private boolean isSharedInput(Instr load) {
        if (!Listing.isFixedInput(load) || load.resource().has(Resource.ARRAYED)) {
            return false;
        }
        long dword = (load.imm() + load.arg(1).imm()) / Integer.BYTES;
        if (dword < 0 || dword >= INPUT_DWORDS || load.bits() != Integer.SIZE) {
            return false;
        }
        Instr first = inputs[(int) dword];
        if (first == null || !first.resource().equals(load.resource())) {
            inputs[(int) dword] = load;
            return false;
        }
        positions[load.id()] = positions[first.id()];
        listing.irInstrs++;
        return true;
    }

    /**
     * RADV loads a descriptor where it is used, and shares them only while that place is in scope. So
     * each branch that needs it gets its own copy, and the original is left without users.
     */
    private void loadDescriptor(Instr value) {
        if (value.op() != Op.DESCRIPTOR) {
            return;
        }
        int loaded = loadedDescriptors[value.id()];
        if (loaded == 0 || closedRegions.get(listing.region(loaded))) {
            int first = listing.operandCount;
            read(value.arg(0));
            loadedDescriptors[value.id()] = define(value, first);
        }
    }

    private void list(If branch) {
        int first = listing.operandCount;
        read(branch.condition());
        int open = mark(EntryKind.IF, listing.size, first);
        listing.origins[open] = branch.origin();
        // An empty side costs nothing if it comes last.
        int firstSide = isEmpty(branch.thenRegion()) ? 1 : 0;
        listing.swapped.set(open, firstSide == 1);
        list(branch.side(firstSide), open);
        int middle = edge(EntryKind.ELSE, open, branch.after(), firstSide);
        list(branch.side(1 - firstSide), middle);
        close(open, middle, edge(EntryKind.END_IF, open, branch.after(), 1 - firstSide));
    }

    private static boolean isEmpty(Region side) {
        Block block = side.first();
        return block.first() == null && block.nextConstruct() == null && block.jump() == null;
    }

    private void list(Loop inner) {
        int outer = loop;
        int first = readPhis(inner.header(), 0);
        int open = mark(EntryKind.LOOP, listing.size, first);
        listing.loopCount++;
        listing.origins[open] = inner.origin();
        loop = open;
        list(inner.body(), open);
        int middle = 0;
        Region latch = inner.continueConstruct();
        if (latch != null) {
            middle =
                    edge(EntryKind.LATCH, open, latch.first(), inner.continues().jumpCount());
            list(latch, middle);
        }
        close(open, middle, edge(EntryKind.END_LOOP, open, inner.header(), 1));
        loop = outer;
    }

    private void close(int open, int middle, int end) {
        listing.middles[open] = middle;
        listing.ends[open] = end;
    }

    private int edge(EntryKind kind, int owner, Block landing, int index) {
        return mark(kind, owner, readPhis(landing, index));
    }

    /** Reads one operand of each phi, or none if control never takes the edge. Returns where the operands start. */
    private int readPhis(Block landing, int edge) {
        int first = listing.operandCount;
        if (landing.hasPhis() && landing.isEdgeLive(edge)) {
            for (Instr phi = landing.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
                read(phi.arg(edge));
            }
        }
        return first;
    }

    private int mark(EntryKind kind, int owner, int firstOperand) {
        int marker = listing.add(kind, Op.OPAQUE, region, firstOperand);
        listing.owners[marker] = owner;
        return marker;
    }

    private void read(Instr value) {
        if (positions[value.id()] == 0) {
            positions[value.id()] = define(value, listing.operandCount);
        }
        listing.appendOperand(positions[value.id()]);
    }

    private int define(Instr instr, int firstOperand) {
        int position = listing.add(EntryKind.INSTR, instr.op(), region, firstOperand);
        listing.instrs[position] = instr;
        listing.bits[position] = (byte) instr.bits();
        return position;
    }
}
