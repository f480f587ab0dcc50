package shaderstat.passes.memory;

import static shaderstat.passes.memory.VariableAccesses.isDynamic;
import static shaderstat.passes.memory.VariableAccesses.lastIndex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;
import shaderstat.passes.Pass;
import shaderstat.passes.PassContext;
import shaderstat.passes.gpu.HardwareLimit;

/**
 * Keeps small arrays in registers, which have no dynamic index: an access becomes a search by halves for its element,
 * whose leaves have constant indices. Promotion and select formation do the rest.
 */
public final class LowerArrays implements Pass {
    /** An array of constants that is larger than this is cheaper to load from than to search. */
    private static final int SMALL_TABLE_BYTES = 16;

    /** In slots. */
    private static final int WIDEST_STORE = 4;

    @Override
    public String name() {
        return "lower-arrays";
    }

    @Override
    public String summary() {
        return "Turns a dynamic index into a tree of ifs, where the array is small enough for registers.";
    }

    @Override
    public boolean run(Shader shader, PassContext context) {
        boolean changed = false;
        for (VariableAccesses accesses : VariableAccesses.ofIndexed(shader)) {
            int bytes = bytes(accesses.variable());
            if ((bytes <= SMALL_TABLE_BYTES || !isTable(accesses.all()))
                    && context.ask(gpu -> bytes <= gpu.limit(HardwareLimit.REGISTER_ARRAY_BYTES))) {
                changed |= lower(shader, accesses.all());
            } else {
                changed |= joinStores(accesses.all());
            }
        }
        return changed;
    }

    private static int bytes(Variable variable) {
        int bytes = 0;
        for (int slot = 0; slot < variable.slots(); slot++) {
            bytes += variable.bits(slot) == 1 ? Integer.BYTES : variable.bits(slot) / Byte.SIZE;
        }
        return bytes;
    }

    /** Whether it is filled with constants, and after that only read. */
    private static boolean isTable(List<Instr> accesses) {
        boolean read = false;
        for (Instr access : accesses) {
            read |= access.op() == Op.LOAD_VAR;
            for (int i = 0; access.op() == Op.STORE_VAR && i < access.argCount(); i++) {
                if (read || !access.arg(i).isFloating()) {
                    return false;
                }
            }
        }
        return true;
    }

    /** In an array that stays in memory, stores to consecutive slots become one, as a copy by elements should be. */
    private static boolean joinStores(List<Instr> accesses) {
        boolean changed = false;
        for (int i = 1; i < accesses.size(); i++) {
            Instr first = accesses.get(i - 1);
            Instr second = accesses.get(i);
            int width = VariableAccesses.width(first);
            boolean adjacent = first.op() == Op.STORE_VAR
                    && second.op() == Op.STORE_VAR
                    && first.block() == second.block()
                    && first.arg(0).isConstant(0)
                    && second.arg(0).isConstant(0)
                    && second.imm() == first.imm() + width
                    && second.imm() + VariableAccesses.width(second)
                            <= second.variable().slots();
            if (adjacent && width + VariableAccesses.width(second) <= WIDEST_STORE) {
                Instr[] args = new Instr[width + second.argCount()];
                Arrays.setAll(args, at -> at <= width ? first.arg(at) : second.arg(at - width));
                second.setImm(first.imm()).rewrite(Op.STORE_VAR, args);
                first.remove();
                changed = true;
            }
        }
        return changed;
    }

    /** From the last, since an {@code if} moves all that follows it in its block. */
    private static boolean lower(Shader shader, List<Instr> accesses) {
        boolean changed = false;
        for (int end = accesses.size(), start = end - 1; end > 0; end = start--) {
            Instr last = accesses.get(end - 1);
            while (start > 0 && areReadTogether(accesses.get(start - 1), accesses.get(start))) {
                start--;
            }
            if (isDynamic(last) && lastIndex(last) >= 0) {
                new Search(shader, accesses.subList(start, end)).run();
                changed = true;
            }
        }
        return changed;
    }

    private static boolean areReadTogether(Instr first, Instr second) {
        return first.next() == second
                && first.op() == Op.LOAD_VAR
                && second.op() == Op.LOAD_VAR
                && first.arg(0) == second.arg(0)
                && lastIndex(first) == lastIndex(second);
    }

    /** The tree for one store, or for the loads of one element. */
    private static final class Search {
        private final Shader shader;
        private final Builder builder;
        private final List<Instr> accesses;
        private final Instr index;
        private final long step;

        Search(Shader shader, List<Instr> accesses) {
            this.shader = shader;
            this.builder = new Builder(shader);
            this.accesses = accesses;
            this.index = accesses.get(0).arg(0);
            this.step = Math.max(1, VariableAccesses.step(index));
        }

        void run() {
            builder.before(accesses.get(0));
            List<Instr> values = among(0, lastIndex(accesses.get(0)) / step + 1);
            for (int i = 0; i < accesses.size(); i++) {
                accesses.get(i).replaceWith(values.get(i));
            }
        }

        /** Makes the accesses to whichever of these elements is meant, and returns them or the phis of their values. */
        private List<Instr> among(long from, long to) {
            List<Instr> values = new ArrayList<>();
            if (to - from == 1) {
                accesses.forEach(access -> values.add(direct(access, from * step)));
                return values;
            }
            long middle = (from + to) / 2;
            boolean plain = index.op() == Op.ELEMENT && index.imm() == step;
            Instr below =
                    builder.alu(Op.ILT, plain ? index.arg(0) : index, builder.int32(plain ? middle : middle * step));
            If branch = builder.addIf(below, If.Hint.NONE);
            builder.atEnd(branch.thenRegion().last());
            List<Instr> lower = among(from, middle);
            builder.atEnd(branch.elseRegion().last());
            List<Instr> upper = among(middle, to);
            Block after = branch.after();
            builder.at(after, after.first());
            for (int i = 0; i < accesses.size(); i++) {
                int bits = accesses.get(i).bits();
                values.add(bits == 0 ? lower.get(i) : builder.emit(Op.PHI, bits, lower.get(i), upper.get(i)));
            }
            return values;
        }

        private Instr direct(Instr access, long offset) {
            Instr[] args = new Instr[access.argCount()];
            for (int i = 0; i < args.length; i++) {
                args[i] = i == 0 ? shader.constant(32, offset) : access.arg(i);
            }
            return builder.emit(access.op(), access.bits(), args)
                    .setDetail(access.detail())
                    .setImm(access.imm());
        }
    }
}
