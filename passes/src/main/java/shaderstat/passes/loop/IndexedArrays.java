package shaderstat.passes.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Lowering;

/** The arrays that a loop indexes with its induction variables. It looks for them when first asked. */
final class IndexedArrays {
    private record Indexing(InductionVariable index, Space space, int length) {}

    private final Loop loop;
    private final List<InductionVariable> variables;
    private @Nullable List<Indexing> found;

    IndexedArrays(Loop loop, List<InductionVariable> variables) {
        this.loop = loop;
        this.variables = variables;
    }

    /** The length of the shortest array of data that the variable indexes, or 0 if there is none. */
    int shortestIndexedBy(InductionVariable variable) {
        int shortest = 0;
        for (Indexing array : all()) {
            if (array.index().phi() == variable.phi() && array.space() != Space.IMAGE) {
                shortest = shortest == 0 ? array.length() : Math.min(shortest, array.length());
            }
        }
        return shortest;
    }

    /** Where an array lies for whose sake the loop is unrolled at any cost: with constant indices it can be registers. */
    @Nullable
    Space forcingUnroll(long trips, Lowering lowering) {
        for (Indexing array : all()) {
            Space space = array.space();
            boolean inRegisters = space == Space.PRIVATE || space == Space.INPUT || space == Space.OUTPUT;
            if ((inRegisters && array.length() == trips) || !lowering.canIndex(space)) {
                return space;
            }
        }
        return null;
    }

    /** The loads and stores of variables that fall past the end of their array on every trip after these. */
    List<Instr> overrunsAfter(long trips) {
        List<Instr> overruns = new ArrayList<>();
        for (Block block = loop.header(); block != null; block = loop.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                Indexing array =
                        instr.op() == Op.LOAD_VAR || instr.op() == Op.STORE_VAR ? indexing(instr.arg(0)) : null;
                if (array != null && array.index().hasRisenTo(array.length(), trips)) {
                    overruns.add(instr);
                }
            }
        }
        return overruns;
    }

    private List<Indexing> all() {
        if (found != null) {
            return found;
        }
        found = new ArrayList<>();
        for (Block block = loop.header(); block != null; block = loop.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                Indexing array = indexing(instr);
                if (array != null) {
                    found.add(array);
                }
            }
        }
        return found;
    }

    private @Nullable Indexing indexing(Instr element) {
        if (element.op() != Op.ELEMENT || element.extent() == 0) {
            return null;
        }
        InductionVariable index = InductionVariable.holding(variables, element.arg(0));
        return index == null
                ? null
                : new Indexing(index, (Space) Objects.requireNonNull(element.detail()), element.extent());
    }
}
