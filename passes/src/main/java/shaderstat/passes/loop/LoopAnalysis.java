package shaderstat.passes.loop;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Region;
import shaderstat.ir.Space;
import shaderstat.passes.gpu.Lowering;

/**
 * A loop's induction variables, exits and trip count. Finding them reads the top level of the body alone, unless a limit
 * has to be guessed. It holds until the loop is changed.
 */
public final class LoopAnalysis {
    private final Loop loop;
    private final boolean hasInnerLoop;
    private final List<InductionVariable> variables;
    private final IndexedArrays arrays;
    private final List<LoopExit> exits = new ArrayList<>(2);
    private boolean endsInBreak;
    private final TripCount count;

    /** The caller, which visits inner loops first, knows whether there are any. */
    public LoopAnalysis(Loop loop, boolean hasInnerLoop) {
        this.loop = loop;
        this.hasInnerLoop = hasInnerLoop;
        variables = InductionVariable.findAll(loop);
        arrays = new IndexedArrays(loop, variables);
        String irregularity = loop.continueConstruct() == null ? findExits() : "its continues have not been lowered";
        if (irregularity != null) {
            exits.clear();
            endsInBreak = false;
        }
        count = irregularity == null ? combineExits() : TripCount.unknown(irregularity);
    }

    /** Returns what keeps the exits from being the only ways out of the body, if anything does. */
    private @Nullable String findExits() {
        // Guessing walks the whole body, and only an innermost loop is unrolled on a guess.
        TripCounter counter = new TripCounter(variables, hasInnerLoop ? null : arrays);
        Region body = loop.body();
        boolean stuck = false;
        for (Construct node = body.first().nextConstruct();
                node != null && !endsInBreak;
                node = node.after().nextConstruct()) {
            if (node instanceof If branch && (breaks(branch.thenRegion()) || breaks(branch.elseRegion()))) {
                int side = breaks(branch.thenRegion()) ? 0 : 1;
                LoopExit exit = new LoopExit(branch, side, counter.count(branch.condition(), side == 0));
                exits.add(exit);
                endsInBreak = breaks(exit.staying());
            }
            stuck |= !endsInBreak && !node.fallsThrough();
        }
        endsInBreak |= breaks(body);
        if (exits.size() + (endsInBreak ? 1 : 0) < loop.breaks().jumpCount()) {
            return "a break lies inside nested ifs";
        }
        return stuck ? "an inner loop never ends" : null;
    }

    private static boolean breaks(Region region) {
        return region.last().jump() != null;
    }

    private TripCount combineExits() {
        if (endsInBreak) {
            return TripCount.exact(0);
        }
        if (exits.isEmpty()) {
            return TripCount.unknown("it has no exit");
        }
        TripCount earliest = exits.get(0).count();
        for (int i = 1; i < exits.size(); i++) {
            earliest = earliest.or(exits.get(i).count());
        }
        return earliest;
    }

    public Loop loop() {
        return loop;
    }

    public boolean hasInnerLoop() {
        return hasInnerLoop;
    }

    public List<InductionVariable> variables() {
        return variables;
    }

    /** In program order. */
    public List<LoopExit> exits() {
        return exits;
    }

    /** The number of exits for which it is not known on every trip whether they are taken. */
    public int openExits() {
        int open = 0;
        for (LoopExit exit : exits) {
            open += exit.count().isExact() ? 0 : 1;
        }
        return open;
    }

    /** Whether the body never goes round, as in {@code do { } while (false)}. */
    public boolean endsInBreak() {
        return endsInBreak;
    }

    public TripCount count() {
        return count;
    }

    /** Whether the body starts with a counted exit, as that of a {@code for} loop does. */
    public boolean startsWithCountedExit() {
        return !exits.isEmpty()
                && exits.get(0).count().isExact()
                && exits.get(0).branch().before() == loop.header();
    }

    /** The accesses of local arrays that are out of bounds, and so undefined, if the loop outlasts its count. */
    public List<Instr> overruns() {
        return arrays.overrunsAfter(count.trips());
    }

    /** The space of an array that forces this loop to be unrolled, if there is one. */
    public @Nullable Space forcingArray(Lowering lowering) {
        return count.isCertain() ? arrays.forcingUnroll(count.trips(), lowering) : null;
    }
}
