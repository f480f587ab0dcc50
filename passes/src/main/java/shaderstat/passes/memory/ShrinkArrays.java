package shaderstat.passes.memory;

import static shaderstat.passes.memory.VariableAccesses.firstSlot;
import static shaderstat.passes.memory.VariableAccesses.isDynamic;
import static shaderstat.passes.memory.VariableAccesses.lastIndex;
import static shaderstat.passes.memory.VariableAccesses.width;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Builder;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;

/**
 * Gives each array that is indexed dynamically a variable of its own, with only those parts of an element that need to
 * be there. What nothing reads is no longer stored, and so no longer computed or copied.
 */
public final class ShrinkArrays implements Pass {
    @Override
    public String name() {
        return "shrink-arrays";
    }

    @Override
    public String summary() {
        return "Splits indexed arrays from their variables, and drops the parts of an element that nothing reads.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        boolean changed = false;
        for (VariableAccesses accesses : VariableAccesses.ofIndexed(shader)) {
            changed |= new Split(shader, accesses).run();
        }
        return changed;
    }

    /** Slots that dynamic indices reach, as elements of {@code stride} slots. A part is a slot's place in its element. */
    private static final class IndexedRange {
        final int start;
        int end;
        long stride;
        final BitSet read = new BitSet();
        final BitSet indexed = new BitSet();

        /** The parts that move to the new variable. */
        final BitSet kept = new BitSet();

        IndexedRange(int start) {
            this.start = start;
        }

        int part(long slot) {
            return (int) ((slot - start) % stride);
        }
    }

    private static final class Split {
        private final Shader shader;
        private final Builder builder;
        private final Variable variable;
        private final List<Instr> accesses;
        private final List<IndexedRange> arrays = new ArrayList<>();

        // By slot: the array that it lies in, the variable that now holds it or null if none need, and its slot there.
        private final @Nullable IndexedRange[] arrayOf;
        private final @Nullable Variable[] home;
        private final int[] place;

        Split(Shader shader, VariableAccesses accesses) {
            this.shader = shader;
            this.builder = new Builder(shader);
            this.variable = accesses.variable();
            this.accesses = accesses.all();
            arrayOf = new IndexedRange[variable.slots()];
            home = new Variable[variable.slots()];
            place = new int[variable.slots()];
        }

        boolean run() {
            if (!accesses.stream().allMatch(Split::isInRange)) {
                return false;
            }
            findArrays();
            findParts();
            IndexedRange first = arrays.get(0);
            if (first.end - first.start == variable.slots() && first.kept.cardinality() == first.stride) {
                return false;
            }
            Arrays.fill(home, variable);
            Arrays.setAll(place, slot -> slot);
            arrays.forEach(this::moveOut);
            accesses.forEach(this::redirect);
            return true;
        }

        /** Promotion drops most accesses that are not. */
        private static boolean isInRange(Instr access) {
            return access.imm() >= 0 && (isDynamic(access) ? 0 : access.arg(0).imm()) <= lastIndex(access);
        }

        private void findArrays() {
            List<Instr> dynamic = new ArrayList<>(accesses);
            dynamic.removeIf(access -> !isDynamic(access));
            dynamic.sort(Comparator.comparingLong(Instr::imm));
            for (Instr access : dynamic) {
                long step = Math.max(1, VariableAccesses.step(access.arg(0)));
                if (arrays.isEmpty() || arrays.get(arrays.size() - 1).end <= access.imm()) {
                    arrays.add(new IndexedRange((int) access.imm()));
                }
                IndexedRange array = arrays.get(arrays.size() - 1);
                array.end = (int) Math.max(array.end, access.imm() + lastIndex(access) + width(access));
                array.stride = VariableAccesses.commonDivisor(array.stride, step);
            }
            arrays.forEach(array -> Arrays.fill(arrayOf, array.start, array.end, array));
        }

        private void findParts() {
            for (Instr access : accesses) {
                int first = (int) firstSlot(access);
                for (int slot = first; slot < first + width(access); slot++) {
                    IndexedRange array = arrayOf[slot];
                    if (array != null && access.op() == Op.LOAD_VAR) {
                        array.read.set(array.part(slot));
                    }
                    if (array != null && isDynamic(access)) {
                        array.indexed.set(array.part(slot));
                    }
                }
            }
            for (IndexedRange array : arrays) {
                array.kept.or(array.read);
                array.kept.and(array.indexed);
            }
        }

        /** A part that only constant indices reach stays behind, where it can be promoted. */
        private void moveOut(IndexedRange array) {
            byte[] bits = new byte[array.end - array.start];
            int count = 0;
            for (int slot = array.start; slot < array.end; slot++) {
                if (array.kept.get(array.part(slot))) {
                    place[slot] = count;
                    bits[count++] = (byte) variable.bits(slot);
                }
            }
            Variable own = shader.newVariable(Arrays.copyOf(bits, count));
            for (int slot = array.start; slot < array.end; slot++) {
                int part = array.part(slot);
                home[slot] = array.kept.get(part) ? own : array.read.get(part) ? variable : null;
            }
        }

        private void redirect(Instr access) {
            int first = (int) firstSlot(access);
            IndexedRange array = isDynamic(access) ? arrayOf[first] : null;
            builder.before(access);
            Instr index = array == null ? builder.int32(0) : rescaled(access.arg(0), array);
            int extent = array == null ? 0 : (int) (lastIndex(access) / array.stride * array.kept.cardinality());
            if (access.op() == Op.LOAD_VAR) {
                access.setArg(0, index);
                access.setDetail(home[first]).setImm(place[first]).setExtent(extent);
                return;
            }
            List<Instr> operands = new ArrayList<>(List.of(index));
            int start = first;
            for (int slot = first; slot < first + width(access); slot++) {
                if (home[slot] != null) {
                    if (operands.size() > 1
                            && (home[slot] != home[start] || place[slot] != place[start] + operands.size() - 1)) {
                        store(start, operands, extent);
                    }
                    start = operands.size() == 1 ? slot : start;
                    operands.add(access.arg(1 + slot - first));
                }
            }
            store(start, operands, extent);
            access.remove();
        }

        /** Stores the values that follow the index, and takes them off the list. */
        private void store(int slot, List<Instr> operands, int extent) {
            if (operands.size() > 1) {
                builder.emit(Op.STORE_VAR, 0, operands.toArray(new Instr[0]))
                        .setDetail(home[slot])
                        .setImm(place[slot])
                        .setExtent(extent);
                operands.subList(1, operands.size()).clear();
            }
        }

        /** The index for elements that have only the kept parts. Where some are not kept, it is a sum of multiples. */
        private Instr rescaled(Instr index, IndexedRange array) {
            int kept = array.kept.cardinality();
            if (kept == array.stride || kept == 0) {
                return index;
            }
            if (index.op() == Op.IADD) {
                return builder.alu(Op.IADD, rescaled(index.arg(0), array), rescaled(index.arg(1), array));
            }
            long scaled = index.imm() / array.stride * kept;
            return index.isConstant()
                    ? builder.int32(scaled)
                    : builder.emit(Op.ELEMENT, 32, index.arg(0))
                            .setImm(scaled)
                            .setExtent(index.extent())
                            .setDetail(index.detail());
        }
    }
}
