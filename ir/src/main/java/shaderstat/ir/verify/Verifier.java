package shaderstat.ir.verify;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Node;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.text.IrPrinter;

/** Checks links, scopes, jumps, phis and {@link Operands} in one walk. It leaves ids and marks alone. */
public final class Verifier {
    private final Shader shader;

    /** By id, every instruction met so far, and those of them that are in scope. */
    private final @Nullable Instr[] met;

    private final boolean[] inScope;

    /** The jumps that the loops around the walk list and that it has yet to meet, with their edges. */
    private final IdentityHashMap<Block, Integer> awaitedJumps = new IdentityHashMap<>();

    /** Phis whose operand on a dead edge may be any value of the shader. */
    private final List<Instr> withDeadEdges = new ArrayList<>();

    private Verifier(Shader shader) {
        this.shader = shader;
        this.met = new Instr[shader.idBound()];
        this.inScope = new boolean[shader.idBound()];
    }

    /** Throws {@link InvalidIrException}, naming the first rule that is broken */
    public static void verify(Shader shader) {
        Verifier verifier = new Verifier(shader);
        verifier.region(shader.body(), null, null, false);
        for (Instr phi : verifier.withDeadEdges) {
            for (int edge = 0; edge < phi.argCount(); edge++) {
                if (!phi.arg(edge).isFloating() && !verifier.wasMet(phi.arg(edge))) {
                    throw verifier.fault(phi, "operand " + edge + ", on a dead edge, is not in the shader");
                }
            }
        }
    }

    /** A region may continue if it lies in the body of {@code loop}, and not in its continue construct. */
    private void region(Region region, @Nullable Construct parent, @Nullable Loop loop, boolean mayContinue) {
        require(region.parent() == parent, "a region has the wrong parent");
        Node previous = null;
        for (Node node = region.first(); node != null; previous = node, node = node.next()) {
            require(node.prev() == previous && node.region() == region, "a node is linked wrongly");
            require((node instanceof Block) != (previous instanceof Block), "blocks and constructs do not alternate");
            require(node.next() != null || node == region.last(), "a region does not end in its last block");
            if (node instanceof Block block) {
                block(block);
                jump(block, loop, mayContinue);
            } else if (node instanceof If branch) {
                branch(branch, loop, mayContinue);
            } else {
                loop((Loop) node);
            }
        }
        if (parent instanceof If branch) {
            edge(branch.after(), region == branch.thenRegion() ? 0 : 1);
        } else if (parent instanceof Loop owner && region == owner.latch()) {
            edge(owner.header(), 1);
        } else if (parent instanceof Loop owner) {
            edge(owner.latch().first(), owner.continues().jumpCount());
        }
        leave(region);
    }

    private void leave(Region region) {
        for (Node node = region.first(); node != null; node = node.next()) {
            for (Instr instr = node instanceof Block block ? block.first() : null;
                    instr != null;
                    instr = instr.next()) {
                inScope[instr.id()] = false;
            }
        }
    }

    private void branch(If branch, @Nullable Loop loop, boolean mayContinue) {
        require(isVisible(branch.condition()), "the condition of an if is not in scope");
        require(branch.condition().bits() == 1, "the condition of an if is no boolean");
        region(branch.thenRegion(), branch, loop, mayContinue);
        region(branch.elseRegion(), branch, loop, mayContinue);
    }

    private void loop(Loop loop) {
        int awaitedOutside = awaitedJumps.size();
        await(loop.breaks());
        await(loop.continues());
        require(
                loop.continues().jumpCount() == 0 || loop.continueConstruct() != null,
                "a loop has a continue but no continue construct");
        edge(loop.header(), 0);
        region(loop.body(), loop, loop, true);
        if (loop.latch() != loop.body()) {
            region(loop.latch(), loop, loop, false);
        }
        require(awaitedJumps.size() == awaitedOutside, "a loop lists a jump that is not in it");
    }

    private void await(Label label) {
        for (int edge = 0; edge < label.jumpCount(); edge++) {
            require(label.jump(edge).jump() == label, "a loop lists a block that does not jump to it");
            require(awaitedJumps.put(label.jump(edge), edge) == null, "a loop lists a jump twice");
        }
    }

    private void jump(Block block, @Nullable Loop loop, boolean mayContinue) {
        Label label = block.jump();
        if (label == null) {
            return;
        }
        require(block.next() == null, "a jump is not at the end of its region");
        if (loop == null || (label != loop.breaks() && label != loop.continues())) {
            throw new InvalidIrException("a jump does not go to the innermost loop");
        }
        require(label.isBreak() || mayContinue, "a continue construct has a continue");
        Integer edge = awaitedJumps.remove(block);
        if (edge == null) {
            throw new InvalidIrException("a loop does not list one of its jumps");
        }
        edge(label.isBreak() ? loop.after() : loop.latch().first(), edge);
    }

    /** Checks what the phis of a block read on one edge. The walk stands where that edge starts. */
    private void edge(Block landing, int edge) {
        boolean live = landing.hasPhis() && landing.isEdgeLive(edge);
        for (Instr phi = landing.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            if (edge >= phi.argCount()) {
                throw fault(phi, "it has no operand for edge " + edge);
            } else if (!live) {
                withDeadEdges.add(phi);
            } else if (!isVisible(phi.arg(edge))) {
                throw fault(phi, "operand " + edge + " is not in scope where its edge starts");
            } else if (phi.arg(edge).bits() != phi.bits()) {
                throw fault(phi, "operand " + edge + " has another size");
            }
        }
    }

    private void block(Block block) {
        Instr previous = null;
        for (Instr instr = block.first(); instr != null; previous = instr, instr = instr.next()) {
            require(
                    instr.isPlaced() && instr.block() == block && instr.prev() == previous,
                    "an instruction is linked wrongly");
            require(instr.id() < met.length && met[instr.id()] == null, "an id is out of range, or used twice");
            require(!instr.isFloating() && instr.current() == instr, "a block holds a constant or a replaced value");
            String fault = instr.op() == Op.PHI ? phiFault(instr, previous) : scopeFault(instr);
            fault = fault != null ? fault : Operands.fault(shader, instr);
            if (fault != null) {
                throw fault(instr, fault);
            }
            met[instr.id()] = instr;
            inScope[instr.id()] = true;
        }
        require(block.last() == previous, "a block does not end in its last instruction");
    }

    private static @Nullable String phiFault(Instr phi, @Nullable Instr previous) {
        if (previous != null && previous.op() != Op.PHI) {
            return "it follows an instruction that is no phi";
        }
        Block block = phi.block();
        if (block.prev() == null && !(block.region().parent() instanceof Loop)) {
            return "no edges meet where it stands";
        }
        return phi.argCount() == block.edgeCount() ? null : "its block has " + block.edgeCount() + " edges";
    }

    private @Nullable String scopeFault(Instr instr) {
        for (int i = 0; i < instr.argCount(); i++) {
            if (!isVisible(instr.arg(i))) {
                return "operand " + i + " is not in scope";
            }
        }
        return null;
    }

    private boolean isVisible(Instr value) {
        if (value.isFloating()) {
            return value.id() < met.length
                    && value
                            == (value.isConstant()
                                    ? shader.constant(value.bits(), value.imm())
                                    : shader.undef(value.bits()));
        }
        return wasMet(value) && inScope[value.id()];
    }

    private boolean wasMet(Instr value) {
        return value.id() < met.length && met[value.id()] == value;
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new InvalidIrException(otherwise);
        }
    }

    private InvalidIrException fault(Instr instr, String cause) {
        return new InvalidIrException("'" + IrPrinter.print(shader, instr) + "': " + cause);
    }
}
