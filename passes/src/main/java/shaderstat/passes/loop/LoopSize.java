package shaderstat.passes.loop;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;

/** Counts a loop's size in the source's terms, as unrollers that work on syntax trees do. */
public final class LoopSize {
    /** The source operations whose arithmetic only finds an address. */
    private static final Set<Integer> ACCESS_CHAINS = Set.of(
            SpvOpAccessChain, SpvOpInBoundsAccessChain, SpvOpPtrAccessChain, SpvOpLoad, SpvOpStore, SpvOpCopyMemory);

    private LoopSize() {}

    /**
     * The assignments and the expressions at any depth. The scalars that one operation became count once. Loads, indexing,
     * textures and other calls are no nodes. An assignment is a root, as in {@link #statements}, or a result that must
     * have a name because two operations read it.
     */
    public static int nodes(Shader shader, Loop loop) {
        int operand = markOperands(shader, loop.body());
        Set<Object> expressions = new HashSet<>();
        Set<Object> named = new HashSet<>();
        Map<Instr, Object> readers = new HashMap<>();
        int roots = 0;
        for (Block block = loop.header(); block != null; block = loop.body().successor(block)) {
            roots += roots(block, operand);
            for (Instr instr = block.firstAfterPhis(); instr != null; instr = instr.next()) {
                if (isExpression(instr)) {
                    expressions.add(source(instr));
                }
                for (int i = 0; i < instr.argCount(); i++) {
                    Instr read = instr.arg(i);
                    Object reader = readers.putIfAbsent(read, source(instr));
                    boolean computed = read.op() == Op.EXTRACT || (isExpression(read) && source(read) != source(instr));
                    if (reader != null
                            && reader != source(instr)
                            && computed
                            && loop.body().encloses(read.block().region())) {
                        named.add(source(read));
                    }
                }
            }
        }
        return roots + named.size() + expressions.size();
    }

    private static boolean isExpression(Instr instr) {
        return instr.op().isAlu() && !ACCESS_CHAINS.contains(instr.origin().opcode());
    }

    /** Stands for the source operation. */
    private static Object source(Instr instr) {
        return instr.origin() == Origin.UNKNOWN ? instr : instr.origin();
    }

    /**
     * The {@code if}s and the roots of expressions at the top level of the body, however much lies under each. A root is
     * a store, or a value that only phis use: an assignment.
     */
    public static int statements(Shader shader, Loop loop) {
        int operand = markOperands(shader, loop.body());
        int statements = roots(loop.header(), operand);
        for (Construct node = loop.header().nextConstruct();
                node != null;
                node = node.after().nextConstruct()) {
            statements += 1 + roots(node.after(), operand);
        }
        return statements;
    }

    private static int roots(Block block, int operand) {
        int roots = 0;
        Instr lastRoot = null;
        for (Instr instr = block.firstAfterPhis(); instr != null; instr = instr.next()) {
            if (instr.mark() != operand) {
                roots += lastRoot != null && sameSource(lastRoot, instr) ? 0 : 1;
                lastRoot = instr;
            }
        }
        return roots;
    }

    private static int markOperands(Shader shader, Region body) {
        int operand = shader.newMark();
        for (Block block = body.first(); block != null; block = body.successor(block)) {
            for (Instr instr = block.firstAfterPhis(); instr != null; instr = instr.next()) {
                for (int i = 0; i < instr.argCount(); i++) {
                    instr.arg(i).setMark(operand);
                }
            }
            if (block.next() instanceof If branch) {
                branch.condition().setMark(operand);
            }
        }
        return operand;
    }

    /** Whether a loop stands at the top level of the body, where even a count of statements sees it. */
    public static boolean hasTopLevelLoop(Loop loop) {
        for (Construct node = loop.header().nextConstruct();
                node != null;
                node = node.after().nextConstruct()) {
            if (node instanceof Loop) {
                return true;
            }
        }
        return false;
    }

    static boolean sameSource(Instr a, Instr b) {
        return a.origin() == b.origin() && a.origin() != Origin.UNKNOWN;
    }
}
