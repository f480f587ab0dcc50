package shaderstat.passes.measure;

import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;

/** Makes a shader's {@link Listing}. */
final class Flattener {
    private static final int ROOM_FOR_MARKERS = 32;

    private final Listing listing;

    /** By instruction id; 0 for a constant that is not listed yet. */
    private final int[] positions;

    private int region = Listing.ENTRY;
    private int loop;

    private Flattener(Shader shader) {
        positions = new int[shader.idBound()];
        listing = new Listing(shader.idBound() + shader.idBound() / 8 + ROOM_FOR_MARKERS);
    }

    static Listing flatten(Shader shader) {
        Flattener flattener = new Flattener(shader);
        flattener.mark(Kind.ENTRY, Listing.ENTRY, 0);
        flattener.list(shader.body(), Listing.ENTRY);
        flattener.mark(Kind.EXIT, Listing.ENTRY, flattener.listing.operandCount);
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
            Block landing = target.isBreak() ? target.loop().after() : target.loop().latch().first();
            edge(target.isBreak() ? Kind.BREAK : Kind.CONTINUE, loop, landing, landing.hasPhis() ? target.edgeOf(block) : 0);
        }
        region = outer;
    }

    private void list(Instr instr) {
        int first = listing.operandCount;
        if (instr.op() != Op.PHI) {
            for (int i = 0, count = instr.argCount(); i < count; i++) {
                read(instr.arg(i));
            }
        }
        define(instr, first);
        listing.irInstrs++;
    }

    private void list(If branch) {
        int first = listing.operandCount;
        read(branch.condition());
        int open = mark(Kind.IF, listing.size, first);
        list(branch.thenRegion(), open);
        int middle = edge(Kind.ELSE, open, branch.after(), 0);
        list(branch.elseRegion(), middle);
        close(open, middle, edge(Kind.END_IF, open, branch.after(), 1));
    }

    private void list(Loop inner) {
        int outer = loop;
        int first = readPhis(inner.header(), 0);
        int open = mark(Kind.LOOP, listing.size, first);
        listing.loops.add(inner);
        loop = open;
        list(inner.body(), open);
        int middle = 0;
        Region latch = inner.continueConstruct();
        if (latch != null) {
            middle = edge(Kind.LATCH, open, latch.first(), inner.continues().jumpCount());
            list(latch, middle);
        }
        close(open, middle, edge(Kind.END_LOOP, open, inner.header(), 1));
        loop = outer;
    }

    private void close(int open, int middle, int end) {
        listing.middles[open] = middle;
        listing.ends[open] = end;
    }

    private int edge(Kind kind, int owner, Block landing, int index) {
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

    private int mark(Kind kind, int owner, int firstOperand) {
        int marker = listing.add(kind, Op.OPAQUE, region, firstOperand);
        listing.owners[marker] = owner;
        return marker;
    }

    private void read(Instr value) {
        int position = positions[value.id()];
        listing.appendOperand(position != 0 ? position : define(value, listing.operandCount));
    }

    private int define(Instr instr, int firstOperand) {
        int position = listing.add(Kind.INSTR, instr.op(), region, firstOperand);
        listing.instrs[position] = instr;
        listing.bits[position] = (byte) instr.bits();
        positions[instr.id()] = position;
        return position;
    }
}
