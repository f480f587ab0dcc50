package shaderstat.ir.interpret;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;
import shaderstat.ir.Space;
import shaderstat.ir.Variable;

/**
 * How a shader reads a value, wherever it is copied to. Loads have no type, and a float's bits read as a count would
 * keep a loop going for hours, so stand-ins are chosen by this. A wrong guess costs coverage and never soundness.
 */
final class Usage {
    private static final int MAX_TESTED = 16;

    /** Arrays are taken to hold one type up to this many slots, which keeps the inference linear. */
    private static final int MAX_JOINED_SLOTS = 64;

    private Usage parent = this;
    private boolean asFloat;
    private boolean asInteger;
    private List<Long> tested = List.of();

    boolean isFloat() {
        return root().asFloat;
    }

    boolean isInteger() {
        return root().asInteger;
    }

    /** The constants that it is compared with or masked by: the values that take a switch to its cases. */
    List<Long> tested() {
        return root().tested;
    }

    private Usage root() {
        Usage usage = this;
        while (usage.parent != usage) {
            usage.parent = usage.parent.parent;
            usage = usage.parent;
        }
        return usage;
    }

    private void join(Usage other) {
        Usage kept = root();
        Usage merged = other.root();
        if (kept != merged) {
            merged.parent = kept;
            kept.asFloat |= merged.asFloat;
            kept.asInteger |= merged.asInteger;
            merged.tested.forEach(kept::addTested);
        }
    }

    private void addTested(long constant) {
        if (tested.size() < MAX_TESTED && !tested.contains(constant)) {
            tested = new ArrayList<>(tested);
            tested.add(constant);
        }
    }

    /** The usage of each value of one shader. */
    static final class Table {
        private final @Nullable Usage[] values;
        private final @Nullable Usage[] slots;
        private final Usage sharedMemory = new Usage();

        Table(Shader shader) {
            values = new Usage[shader.idBound()];
            slots = new Usage[shader.slotCount()];
            for (Block block = shader.body().first();
                    block != null;
                    block = shader.body().successor(block)) {
                for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                    for (int i = 0; i < instr.argCount(); i++) {
                        if (!instr.arg(i).isFloating()) {
                            noteUse(instr, i, of(instr.arg(i)));
                        }
                    }
                    noteLoad(instr);
                }
            }
        }

        Usage of(Instr value) {
            return at(values, value.id());
        }

        private static Usage at(@Nullable Usage[] table, int index) {
            Usage usage = table[index];
            if (usage == null) {
                usage = new Usage();
                table[index] = usage;
            }
            return usage;
        }

        private void noteLoad(Instr instr) {
            if (instr.op() == Op.LOAD_VAR) {
                joinSlots(instr, 0, of(instr));
            } else if (instr.op() == Op.LOAD && instr.resource().space() == Space.SHARED) {
                sharedMemory.join(of(instr));
            }
        }

        private void noteUse(Instr user, int index, Usage operand) {
            Op op = user.op();
            Signature signature = op.signature();
            if (isCopy(op, index)) {
                operand.join(of(user));
            } else if (op == Op.STORE_VAR && index > 0) {
                joinSlots(user, index - 1, operand);
            } else if (op == Op.STORE && index == 2) {
                operand.join(user.resource().space() == Space.SHARED ? sharedMemory : operand);
            } else if (op.hasCombiner() && index == signature.arity() - 1) {
                operand.root().read(user.combiner().signature().operand(0).kind() == Signature.Kind.FLOAT);
            } else if (user.detail() instanceof ImageAccess access) {
                if (access.roles().get(index) != ImageAccess.Role.DATA) {
                    operand.root().read(op == Op.SAMPLE || op == Op.SAMPLE_IMPLICIT || op == Op.GATHER);
                }
            } else if (index < signature.arity() && op != Op.UNPACK_LOW && op != Op.UNPACK_HIGH) {
                operand.root().read(signature.operand(index).kind() == Signature.Kind.FLOAT);
                if ((op == Op.IEQ || op == Op.INE || op == Op.IAND)
                        && user.arg(1 - index).isConstant()) {
                    operand.root().addTested(user.arg(1 - index).imm());
                }
            }
        }

        private static boolean isCopy(Op op, int index) {
            return switch (op) {
                case PHI -> true;
                case SELECT -> index > 0;
                case READ_FIRST, READ_LANE, SHUFFLE -> index == 0;
                default -> false;
            };
        }

        private void joinSlots(Instr access, int component, Usage usage) {
            Variable variable = access.variable();
            long first = access.imm() + component;
            long end = first + (access.arg(0).isConstant(0) ? 1 : Math.min(access.extent() + 1, MAX_JOINED_SLOTS));
            for (long slot = Math.max(first, 0); slot < Math.min(end, variable.slots()); slot++) {
                usage.join(at(slots, variable.firstSlot() + (int) slot));
            }
        }
    }

    private void read(boolean isFloat) {
        asFloat |= isFloat;
        asInteger |= !isFloat;
    }
}
