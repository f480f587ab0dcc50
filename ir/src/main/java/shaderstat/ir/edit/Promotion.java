package shaderstat.ir.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.IntList;
import shaderstat.ir.Label;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;

/**
 * Turns variables into SSA values, slot by slot: only the slots that a dynamic index can reach stay in memory.
 *
 * <p>One walk keeps each slot's current value. A trail records what a region has overwritten, so that leaving it can
 * both undo that and tell which slots need a phi.
 */
public final class Promotion {
    /** The slots that differ on one edge from what they were before the construct, with their values there. */
    @SuppressWarnings("ArrayRecordComponent") // Edges are never compared.
    private record Edge(int[] slots, Instr[] values) {}

    private final Shader shader;
    private final SlotSurvey survey;
    private final @Nullable Instr[] current;
    private final byte[] slotBits;
    private final IntList trailSlots = new IntList();
    private final List<@Nullable Instr> trailValues = new ArrayList<>();

    /** One more than where a slot last went onto the trail. */
    private final int[] trailPlace;

    /** While phis are being made, one more than a slot's place among them; else 0. */
    private final int[] mergePlace;

    private final IdentityHashMap<Block, Edge> jumps = new IdentityHashMap<>();
    private int regionStart;
    private int loopStart = -1;
    private int loopsSeen;
    private int time;
    private boolean changed;
    private boolean accessesLeft;

    private Promotion(Shader shader, SlotSurvey survey) {
        this.shader = shader;
        this.survey = survey;
        current = new Instr[shader.slotCount()];
        slotBits = survey.slotBits;
        trailPlace = new int[shader.slotCount()];
        mergePlace = new int[shader.slotCount()];
    }

    /** Returns whether it changed anything. */
    public static boolean run(Shader shader) {
        if (shader.variableCount() == 0) {
            return false;
        }
        SlotSurvey survey = new SlotSurvey(shader);
        if (survey.isAllPinned()) {
            return false;
        }
        Promotion promotion = new Promotion(shader, survey);
        promotion.visit(shader.body());
        if (!promotion.accessesLeft) {
            shader.dropVariables();
        }
        return promotion.changed;
    }

    private void visit(Region region) {
        for (Block block = region.first(); ; ) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.op() == Op.LOAD_VAR) {
                    load(instr);
                } else if (instr.op() == Op.STORE_VAR) {
                    store(instr, region);
                }
            }
            Construct construct = block.nextConstruct();
            if (construct == null) {
                break;
            }
            if (construct instanceof If branch) {
                visit(branch);
            } else {
                visit((Loop) construct);
            }
            block = construct.after();
        }
        if (region.last().jump() != null) {
            jumps.put(region.last(), edgeSince(loopStart));
        }
    }

    private void load(Instr load) {
        time++;
        int slot = SlotSurvey.slotOf(load);
        if (slot == SlotSurvey.DYNAMIC || (slot >= 0 && survey.pinned[slot])) {
            accessesLeft = true;
            return;
        }
        Instr value = slot < 0 ? null : current[slot];
        load.replaceWith(value == null || value.bits() != load.bits() ? shader.undef(load.bits()) : value);
        changed = true;
    }

    private void store(Instr store, Region region) {
        time++;
        int first = SlotSurvey.slotOf(store);
        int width = store.argCount() - 1;
        if (first != SlotSurvey.OUT_OF_RANGE
                && survey.variableLoaded[store.variable().index()]) {
            int pinned = 0;
            for (int i = 0; i < width; i++) {
                if (first == SlotSurvey.DYNAMIC || survey.pinned[first + i]) {
                    pinned++;
                } else if (isLive(first + i) && store.arg(i + 1).bits() == slotBits[first + i]) {
                    set(first + i, store.arg(i + 1), region);
                }
            }
            accessesLeft |= pinned > 0;
            if (pinned == width) {
                return;
            }
            for (int i = 0; pinned > 0 && i < width; i++) {
                if (survey.pinned[first + i]) {
                    int slot = first + i - store.variable().firstSlot();
                    new Builder(shader).before(store).storeVariable(store.variable(), slot, store.arg(i + 1));
                }
            }
        }
        store.remove();
        changed = true;
    }

    /** Whether a load may still read the slot. In a loop an earlier one can. */
    private boolean isLive(int slot) {
        return survey.lastLoad[slot] > (loopStart >= 0 && !survey.temporary[slot] ? 0 : time);
    }

    private void set(int slot, Instr value, Region region) {
        int place = trailPlace[slot] - 1;
        boolean onTrail = place >= regionStart && place < trailSlots.size() && trailSlots.get(place) == slot;
        // Nothing reads a slot outside its home, so there is nothing to undo or to merge on leaving that.
        if (!onTrail && survey.home[slot] != region) {
            trailSlots.add(slot);
            trailValues.add(current[slot]);
            trailPlace[slot] = trailSlots.size();
        }
        current[slot] = value;
    }

    private Edge edgeSince(int start) {
        int[] slots = new int[trailSlots.size() - start];
        Instr[] values = new Instr[slots.length];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = trailSlots.get(start + i);
            values[i] = valueOf(slots[i]);
        }
        return new Edge(slots, values);
    }

    private Instr valueOf(int slot) {
        Instr value = current[slot];
        return value == null ? shader.undef(slotBits[slot]) : value;
    }

    /** Undoes the region's stores, and returns the edge from its end if control gets there. */
    private @Nullable Edge leave(Region region) {
        Edge edge = trailSlots.size() > regionStart && region.fallsThrough() ? edgeSince(regionStart) : null;
        while (trailSlots.size() > regionStart) {
            current[trailSlots.removeLast()] = trailValues.remove(trailValues.size() - 1);
        }
        return edge;
    }

    private void visit(If branch) {
        int outerStart = regionStart;
        regionStart = trailSlots.size();
        visit(branch.thenRegion());
        Edge thenEdge = leave(branch.thenRegion());
        visit(branch.elseRegion());
        Edge elseEdge = leave(branch.elseRegion());
        regionStart = outerStart;
        if (thenEdge != null || elseEdge != null) {
            merge(branch.after(), branch.origin(), new @Nullable Edge[] {thenEdge, elseEdge});
        }
    }

    private void visit(Loop loop) {
        int outerStart = regionStart;
        int outerLoopStart = loopStart;
        regionStart = trailSlots.size();
        IntList carried = new IntList();
        List<Instr> phis = addHeaderPhis(loop, carried);
        loopStart = regionStart;
        visit(loop.body());
        Region latch = loop.latch();
        if (latch != loop.body()) {
            @Nullable Edge[] edges = edgesTo(loop.continues(), 1);
            edges[edges.length - 1] = leave(loop.body());
            merge(latch.first(), loop.origin(), edges);
            visit(latch);
        }
        for (int i = 0; i < phis.size(); i++) {
            phis.get(i).setArg(1, valueOf(carried.get(i)));
        }
        leave(latch);
        regionStart = outerStart;
        loopStart = outerLoopStart;
        merge(loop.after(), loop.origin(), edgesTo(loop.breaks(), 0));
    }

    private List<Instr> addHeaderPhis(Loop loop, IntList carried) {
        List<Instr> phis = new ArrayList<>();
        Block header = loop.header();
        Instr top = header.first();
        int end = survey.loopStores.get(2 * loopsSeen + 1);
        for (int i = survey.loopStores.get(2 * loopsSeen++); i < end; i++) {
            int slot = survey.stores.get(i);
            boolean local = survey.temporary[slot] || (survey.home[slot] != null && survey.firstAccess[slot] > time);
            if (mergePlace[slot] == 0 && !local && !survey.pinned[slot] && isLive(slot)) {
                mergePlace[slot] = 1;
                Instr entry = valueOf(slot);
                Instr phi =
                        header.insertBefore(top, shader.newInstr(Op.PHI, entry.bits(), loop.origin(), entry, entry));
                set(slot, phi, loop.body());
                carried.add(slot);
                phis.add(phi);
            }
        }
        for (int i = 0; i < carried.size(); i++) {
            mergePlace[carried.get(i)] = 0;
        }
        return phis;
    }

    private @Nullable Edge[] edgesTo(Label label, int spare) {
        @Nullable Edge[] edges = new Edge[label.jumpCount() + spare];
        for (int i = 0; i < label.jumpCount(); i++) {
            edges[i] = Objects.requireNonNull(jumps.remove(label.jump(i)));
        }
        return edges;
    }

    /** Makes a phi for each live slot that some edge has changed. A null edge has changed nothing. */
    private void merge(Block block, Origin origin, @Nullable Edge[] edges) {
        IntList slots = new IntList();
        List<Instr[]> operands = new ArrayList<>();
        for (int e = 0; e < edges.length; e++) {
            Edge edge = edges[e];
            for (int i = 0; edge != null && i < edge.slots.length; i++) {
                int slot = edge.slots[i];
                if (!isLive(slot) || diesWithin(slot, block)) {
                    continue;
                }
                if (mergePlace[slot] == 0) {
                    Instr[] args = new Instr[edges.length];
                    Arrays.fill(args, valueOf(slot));
                    slots.add(slot);
                    operands.add(args);
                    mergePlace[slot] = slots.size();
                }
                operands.get(mergePlace[slot] - 1)[e] = edge.values[i];
            }
        }
        Instr top = block.first();
        for (int i = 0; i < slots.size(); i++) {
            int slot = slots.get(i);
            mergePlace[slot] = 0;
            Instr phi = shader.newInstr(Op.PHI, slotBits[slot], origin, operands.get(i));
            set(slot, block.insertBefore(top, phi), block.region());
        }
    }

    /** A jump can take along a slot whose home is inside the loop that it leaves. */
    private boolean diesWithin(int slot, Block landing) {
        Region home = survey.home[slot];
        return home != null && !(landing.prev() instanceof If) && !home.encloses(landing.region());
    }
}
