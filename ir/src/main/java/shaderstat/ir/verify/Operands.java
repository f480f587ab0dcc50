package shaderstat.ir.verify;

import org.jspecify.annotations.Nullable;
import shaderstat.ir.Detail;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;
import shaderstat.ir.Variable;

/** The rules for one instruction alone. Each check returns what is wrong, or null. */
final class Operands {
    private Operands() {}

    static @Nullable String fault(Shader shader, Instr instr) {
        String fault = countFault(instr);
        fault = fault != null ? fault : sizeFault(instr);
        return fault != null ? fault : detailFault(shader, instr);
    }

    private static @Nullable String countFault(Instr instr) {
        Signature signature = instr.op().signature();
        if (instr.argCount() < signature.arity()
                || (instr.argCount() > signature.arity() && !signature.hasMoreOperands())) {
            return "it has " + instr.argCount() + " operands, and its opcode takes " + signature.arity();
        }
        if (signature.hasResult() != (instr.bits() > 0)) {
            return signature.hasResult() ? "its result has no size" : "it has a size, but its opcode gives no value";
        }
        return null;
    }

    private static @Nullable String sizeFault(Instr instr) {
        if (instr.op() == Op.EXTRACT) {
            return instr.arg(0).op().signature().hasManyResults() && instr.imm() >= 0
                    ? null
                    : "its operand has no such result";
        }
        for (int i = 0; i < instr.argCount(); i++) {
            if (instr.arg(i).bits() == 0) {
                return "operand " + i + " is no value";
            }
        }
        Signature signature = instr.op().signature();
        int common = 0;
        for (int i = signature.hasResult() ? -1 : 0; i < signature.arity(); i++) {
            Signature.Type type = i < 0 ? signature.result() : signature.operand(i);
            int bits = i < 0 ? instr.bits() : instr.arg(i).bits();
            if (type.size() == Signature.COMMON_SIZE && common == 0) {
                common = bits;
            }
            int expected = type.size() == Signature.COMMON_SIZE ? common : type.size();
            if ((expected != Signature.ANY_SIZE && bits != expected) || !isSize(bits, type.kind())) {
                return (i < 0 ? "its result" : "operand " + i) + " cannot have " + bits + " bits";
            }
        }
        return instr.op() == Op.PACK && instr.bits() != 2 * common
                ? "its result is not twice its operands' size"
                : null;
    }

    private static boolean isSize(int bits, Signature.Kind kind) {
        return bits == 16 || bits == 32 || bits == 64 || (kind != Signature.Kind.FLOAT && (bits == 1 || bits == 8));
    }

    private static @Nullable String detailFault(Shader shader, Instr instr) {
        Op op = instr.op();
        Detail detail = instr.detail();
        Class<? extends Detail> type = op.detailType();
        if (type != null && !type.isInstance(detail)) {
            return "it needs a detail of the type " + type.getSimpleName();
        }
        if (type == null && detail != null) {
            return "its opcode takes no detail";
        }
        if (detail instanceof ImageAccess access && access.roles().size() != instr.argCount()) {
            return "its operands and their roles differ in number";
        }
        if (op.hasCombiner()
                && !(instr.combiner().isAlu() && instr.combiner().signature().arity() == 2)) {
            return "it cannot combine with " + instr.combiner().label();
        }
        if (op.accessesMemory() && op.hasEffect() && !instr.resource().space().isWritable()) {
            return "it writes to a space that is read-only";
        }
        return detail instanceof Variable variable ? variableFault(shader, instr, variable) : null;
    }

    private static @Nullable String variableFault(Shader shader, Instr instr, Variable variable) {
        if (variable.index() >= shader.variableCount()
                || variable.firstSlot() + variable.slots() > shader.slotCount()) {
            return "its variable belongs to another shader";
        }
        // A source may index past an array's end on a path that it never takes, so only direct accesses are checked.
        if (!instr.arg(0).isConstant(0)) {
            return null;
        }
        boolean load = instr.op() == Op.LOAD_VAR;
        for (int i = 0; i < (load ? 1 : instr.argCount() - 1); i++) {
            long slot = instr.imm() + i;
            int bits = load ? instr.bits() : instr.arg(i + 1).bits();
            if (slot >= 0 && slot < variable.slots() && variable.bits((int) slot) != bits) {
                return "slot " + slot + " does not have " + bits + " bits";
            }
        }
        return null;
    }
}
