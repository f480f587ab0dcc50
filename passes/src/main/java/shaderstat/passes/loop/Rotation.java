package shaderstat.passes.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.edit.Cloner;
import shaderstat.ir.edit.ControlFlow;

/**
 * Turns {@code loop { top; rest }} into {@code top; loop { rest; top }}. The top is the header block and the {@code if}
 * after it, whose way on the first trip is known, so the copy before the loop has just one side.
 */
final class Rotation {
    /** How many operations deep a condition is worked out. */
    private static final int MAX_DEPTH = 8;

    private final Shader shader;
    private final Loop loop;
    private final If branch;
    private final Cloner cloner;

    /** The values of the top that the rest can see. */
    private final List<Instr> values = new ArrayList<>();

    Rotation(Shader shader, Cloner cloner, Loop loop, If branch) {
        this.shader = shader;
        this.loop = loop;
        this.branch = branch;
        this.cloner = cloner;
    }

    /** The {@code if} at the top of a loop that can be rotated, or null. */
    static @Nullable If firstBranch(Loop loop) {
        if (loop.continueConstruct() != null || !loop.body().fallsThrough()) {
            return null;
        }
        for (Instr instr = loop.header().firstAfterPhis(); instr != null; instr = instr.next()) {
            if (instr.op().signature().hasManyResults() || instr.op().isConvergent()) {
                return null;
            }
        }
        return loop.header().next() instanceof If branch ? branch : null;
    }

    /** What a value is when the header's phis take one of their edges, if that is a constant. */
    static @Nullable Instr constantOn(Shader shader, Loop loop, int edge, Instr value) {
        return constantOn(shader, loop, edge, value, MAX_DEPTH);
    }

    private static @Nullable Instr constantOn(Shader shader, Loop loop, int edge, Instr value, int depth) {
        if (value.op() == Op.PHI && value.block() == loop.header()) {
            return value.arg(edge).isConstant() ? value.arg(edge) : null;
        }
        if (!value.op().isAlu() || depth == 0) {
            return value.isConstant() ? value : null;
        }
        Instr[] args = new Instr[value.argCount()];
        for (int i = 0; i < args.length; i++) {
            Instr arg = constantOn(shader, loop, edge, value.arg(i), depth - 1);
            if (arg == null) {
                return null;
            }
            args[i] = arg;
        }
        return shader.fold(value.op(), value.flags(), value.bits(), args);
    }

    /** @param firstSide the side that the first trip takes, which has no break */
    void rotate(int firstSide) {
        Block header = loop.header();
        for (Instr instr = header.first(); instr != null; instr = instr.next()) {
            if (instr.bits() > 0) {
                values.add(instr);
            }
        }
        int inHeader = values.size();
        for (Instr phi = branch.after().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            values.add(phi);
        }
        Region before = new Region();
        mapPhis(0);
        cloner.append(header, header, before);
        cloner.append(branch.side(firstSide), before);
        List<Instr> entering = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            entering.add(
                    cloner.valueOf(i < inHeader ? values.get(i) : values.get(i).arg(firstSide)));
        }
        Region end = new Region();
        mapPhis(1);
        cloner.append(header, header, end);
        cloner.append(branch, end);
        replaceTop(entering);
        ControlFlow.splice(shader, loop.before(), null, before);
        ControlFlow.splice(shader, loop.body().last(), null, end);
        cloner.forget();
    }

    private void mapPhis(int edge) {
        for (Instr phi = loop.header().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            cloner.map(phi, phi.arg(edge));
        }
    }

    /** Each value of the top becomes a phi of its two copies. */
    private void replaceTop(List<Instr> entering) {
        List<Instr> phis = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Instr value = values.get(i);
            phis.add(shader.newInstr(Op.PHI, value.bits(), value.origin(), entering.get(i), cloner.valueOf(value)));
        }
        ControlFlow.unlinkJumps(branch.thenRegion());
        ControlFlow.unlinkJumps(branch.elseRegion());
        Block header = loop.header();
        for (Instr instr = header.first(); instr != null; instr = instr.next()) {
            instr.remove();
        }
        for (int i = 0; i < values.size(); i++) {
            values.get(i).replaceWith(header.append(phis.get(i)));
        }
        ControlFlow.delete(branch);
    }
}
