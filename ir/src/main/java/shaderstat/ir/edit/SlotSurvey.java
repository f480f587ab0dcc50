package shaderstat.ir.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Construct;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.IntList;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Region;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/**
 * How each slot of each variable is used, so that {@link Promotion} makes only the phis that may be needed. A time is
 * the number of accesses so far in program order.
 */
final class SlotSurvey {
    /** What {@link #slotOf} gives for an index that is not constant. */
    static final int DYNAMIC = -1;

    /** What {@link #slotOf} gives for a constant index outside its array. */
    static final int OUT_OF_RANGE = -2;

    /** Slots that a dynamic index can reach. They stay in memory. */
    final boolean[] pinned;

    /** The region of a slot's first access, if that is a store and all other accesses lie in its scope. */
    final @Nullable Region[] home;

    final byte[] slotBits;
    final boolean[] temporary;
    final int[] firstAccess;
    final int[] lastLoad;
    final boolean[] variableLoaded;

    /** The slots of all stores in order, and for each loop in order the start and the end of its stores there. */
    final IntList stores = new IntList();

    final IntList loopStores = new IntList();

    private final List<Instr> accesses = new ArrayList<>();
    private final int open;

    SlotSurvey(Shader shader) {
        pinned = new boolean[shader.slotCount()];
        home = new Region[shader.slotCount()];
        slotBits = new byte[shader.slotCount()];
        temporary = new boolean[shader.slotCount()];
        firstAccess = new int[shader.slotCount()];
        lastLoad = new int[shader.slotCount()];
        variableLoaded = new boolean[shader.variableCount()];
        open = shader.newMark();
        visit(shader.body());
    }

    /** The first slot of an access among those of all variables, or one of the constants above. */
    static int slotOf(Instr access) {
        Instr index = access.arg(0);
        if (!index.isConstant()) {
            return DYNAMIC;
        }
        Variable variable = access.variable();
        long slot = access.imm() + index.imm();
        boolean inArray = access.extent() == 0 || index.imm() <= access.extent();
        return inArray && slot + width(access) <= variable.slots() ? variable.firstSlot() + (int) slot : OUT_OF_RANGE;
    }

    /** Whether there are accesses, and every one of them has to stay. */
    boolean isAllPinned() {
        for (Instr access : accesses) {
            int first = slotOf(access);
            if (first == OUT_OF_RANGE || !variableLoaded[access.variable().index()]) {
                return false;
            }
            for (int i = 0; first != DYNAMIC && i < width(access); i++) {
                if (!pinned[first + i]) {
                    return false;
                }
            }
        }
        return !accesses.isEmpty();
    }

    private static int width(Instr access) {
        return access.op() == Op.LOAD_VAR ? 1 : access.argCount() - 1;
    }

    private void visit(Region region) {
        region.setMark(open);
        for (Block block = region.first(); ; ) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.op() == Op.LOAD_VAR || instr.op() == Op.STORE_VAR) {
                    note(instr, region);
                }
            }
            Construct construct = block.nextConstruct();
            if (construct == null) {
                break;
            }
            if (construct instanceof If branch) {
                visit(branch.thenRegion());
                visit(branch.elseRegion());
            } else {
                visit((Loop) construct);
            }
            block = construct.after();
        }
        region.setMark(0);
    }

    private void visit(Loop loop) {
        int entry = loopStores.size();
        loopStores.add(stores.size());
        loopStores.add(0);
        visit(loop.body());
        if (loop.latch() != loop.body()) {
            visit(loop.latch());
        }
        loopStores.set(entry + 1, stores.size());
    }

    private void note(Instr access, Region region) {
        accesses.add(access);
        int time = accesses.size();
        Variable variable = access.variable();
        boolean load = access.op() == Op.LOAD_VAR;
        variableLoaded[variable.index()] |= load;
        int first = slotOf(access);
        if (first == DYNAMIC) {
            long end = access.extent() == 0 ? variable.slots() : access.imm() + access.extent() + width(access);
            int from = variable.firstSlot() + (int) Math.min(access.imm(), variable.slots());
            Arrays.fill(pinned, from, variable.firstSlot() + (int) Math.min(end, variable.slots()), true);
        }
        if (first < 0) {
            return;
        }
        for (int slot = first, end = first + width(access); slot < end; slot++) {
            Region known = home[slot];
            if (firstAccess[slot] == 0) {
                firstAccess[slot] = time;
                temporary[slot] = variable.isTemporary();
                slotBits[slot] = (byte) variable.bits(slot - variable.firstSlot());
                home[slot] = load ? null : region;
            } else if (known != null && known.mark() != open) {
                home[slot] = null;
            }
            if (load) {
                lastLoad[slot] = time;
            } else {
                stores.add(slot);
            }
        }
    }
}
