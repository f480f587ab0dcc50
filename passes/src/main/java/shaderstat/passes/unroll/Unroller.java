package shaderstat.passes.unroll;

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
import shaderstat.passes.loop.LoopAnalysis;
import shaderstat.passes.loop.LoopExit;
import shaderstat.passes.loop.TripCount;

/**
 * Replaces a loop with copies of its body. One procedure serves every kind of unrolling: on each trip an exit is known
 * to be passed, and its test is dropped; known to be taken, which ends the copying; or open, and all that follows is
 * nested in the side of its test that stays.
 *
 * <p>The loop's <em>results</em> are the values of the phis after it, through which alone anything leaves.
 */
final class Unroller {
    /** A test that stays in the unrolled code, with the results on its leaving side. */
    private record OpenExit(If branch, int side, List<Instr> results) {}

    private final Shader shader;
    private final Cloner cloner;
    private final LoopAnalysis analysis;
    private final Loop loop;
    private final Instr[] headerPhis;
    private final Instr[] resultPhis;
    private final List<OpenExit> openExits = new ArrayList<>();
    private final Region unrolled = new Region();
    private Region cursor = unrolled;

    Unroller(Shader shader, Cloner cloner, LoopAnalysis analysis) {
        this.shader = shader;
        this.cloner = cloner;
        this.analysis = analysis;
        loop = analysis.loop();
        headerPhis = phisOf(loop.header());
        resultPhis = phisOf(loop.after());
    }

    /** Returns the block in which what followed the loop now starts. */
    Block unroll() {
        TripCount count = analysis.count();
        Instr[] results = null;
        for (long trip = 0; results == null; trip++) {
            Instr[] carried = operands(headerPhis, trip == 0 ? 0 : 1);
            results = trip == count.trips() && !count.isCertain() ? keepLoop(carried) : copyTrip(trip, carried);
        }
        for (int i = openExits.size() - 1; i >= 0; i--) {
            join(openExits.get(i), results);
        }
        for (int i = 0; i < resultPhis.length; i++) {
            resultPhis[i].replaceWith(results[i]);
        }
        return loop.region().replace(loop, unrolled);
    }

    /** Returns the results if the loop is left for certain on this trip. */
    private Instr @Nullable [] copyTrip(long trip, Instr[] carried) {
        mapAll(headerPhis, carried);
        Block from = loop.header();
        for (LoopExit exit : analysis.exits()) {
            If branch = exit.branch();
            cloner.append(from, branch.before(), cursor);
            if (exit.count().isCertain() && exit.count().trips() == trip) {
                cloner.append(exit.leaving(), cursor);
                return takeBreak(cursor);
            }
            if (!exit.count().isExact()) {
                keepTest(exit);
            }
            cloner.append(exit.staying(), cursor);
            if (cursor.last().jump() != null) {
                return takeBreak(cursor);
            }
            // Phis after an exit have one source that counts, and the copies have no block to hold them.
            from = branch.after();
            Instr[] singleSource = phisOf(from);
            mapAll(singleSource, operands(singleSource, 1 - exit.side()));
        }
        cloner.append(from, loop.body().last(), cursor);
        return cursor.last().jump() == null ? null : takeBreak(cursor);
    }

    private void keepTest(LoopExit exit) {
        If original = exit.branch();
        If branch = cursor.append(new If(cloner.valueOf(original.condition()), original.hint(), original.origin()));
        Region leaving = branch.side(exit.side());
        cloner.append(exit.leaving(), leaving);
        openExits.add(new OpenExit(branch, exit.side(), List.of(takeBreak(leaving))));
        cursor = branch.side(1 - exit.side());
    }

    /** Removes the copied break that ends a region, and returns the results that it brought. */
    private Instr[] takeBreak(Region region) {
        int edge = loop.breaks().edgeOf(region.last());
        Instr[] results = new Instr[resultPhis.length];
        for (int i = 0; i < results.length; i++) {
            results[i] = resultPhis[i].arg(edge);
        }
        region.last().removeJump();
        return results;
    }

    private Instr[] keepLoop(Instr[] carried) {
        Loop rest = cloner.append(loop, cursor);
        rest.setPartiallyUnrolled(true);
        Instr[] phis = phisOf(rest.header());
        for (int i = 0; i < phis.length; i++) {
            phis[i].setArg(0, carried[i]);
        }
        // Without these the array has constant indices alone and can be registers, and the loop is often left dead.
        for (Instr overrun : analysis.overruns()) {
            Instr copy = cloner.valueOf(overrun);
            if (copy.op() == Op.LOAD_VAR) {
                copy.replaceWith(shader.undef(copy.bits()));
            } else {
                copy.remove();
            }
        }
        return phisOf(rest.after());
    }

    /** Turns the results from inside the staying side of a test into those after it. */
    private void join(OpenExit exit, Instr[] results) {
        for (int i = 0; i < results.length; i++) {
            Instr[] sides = {results[i], results[i]};
            sides[exit.side()] = exit.results().get(i);
            if (sides[0] != sides[1]) {
                Instr phi = shader.newInstr(Op.PHI, resultPhis[i].bits(), resultPhis[i].origin(), sides);
                results[i] = exit.branch().after().append(phi);
            }
        }
    }

    /** Phis take their values all at once, so all are read before any is mapped. */
    private Instr[] operands(Instr[] phis, int edge) {
        Instr[] values = new Instr[phis.length];
        for (int i = 0; i < phis.length; i++) {
            values[i] = cloner.valueOf(phis[i].arg(edge));
        }
        return values;
    }

    private void mapAll(Instr[] phis, Instr[] values) {
        for (int i = 0; i < phis.length; i++) {
            cloner.map(phis[i], values[i]);
        }
    }

    private static Instr[] phisOf(Block block) {
        List<Instr> phis = new ArrayList<>();
        for (Instr phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phis.add(phi);
        }
        return phis.toArray(new Instr[0]);
    }
}
