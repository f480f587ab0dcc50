package shaderstat.passes.memory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/** The loads and stores of one variable, in program order. */
record VariableAccesses(Variable variable, List<Instr> all) {
    /** Those of each variable that has a dynamic index somewhere. */
    static List<VariableAccesses> ofIndexed(Shader shader) {
        if (shader.variableCount() == 0) {
            return List.of();
        }
        Map<Variable, List<Instr>> byVariable = new LinkedHashMap<>();
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.op() == Op.LOAD_VAR || instr.op() == Op.STORE_VAR) {
                    byVariable
                            .computeIfAbsent(instr.variable(), unused -> new ArrayList<>())
                            .add(instr);
                }
            }
        }
        List<VariableAccesses> indexed = new ArrayList<>();
        byVariable.forEach((variable, accesses) -> {
            if (accesses.stream().anyMatch(VariableAccesses::isDynamic)) {
                indexed.add(new VariableAccesses(variable, accesses));
            }
        });
        return indexed;
    }

    static boolean isDynamic(Instr access) {
        return !access.arg(0).isConstant();
    }

    static int width(Instr access) {
        return Math.max(1, access.argCount() - 1);
    }

    /** The first slot that it can reach. */
    static long firstSlot(Instr access) {
        return access.imm() + (isDynamic(access) ? 0 : access.arg(0).imm());
    }

    /** The largest index that keeps a dynamic access within its array. It is negative if none does. */
    static long lastIndex(Instr access) {
        long room = access.variable().slots() - access.imm() - width(access);
        return access.extent() == 0 ? room : Math.min(room, access.extent());
    }

    /** A number that divides every value of an index. */
    static long step(Instr index) {
        return step(index, 8);
    }

    private static long step(Instr index, int depth) {
        if (index.isConstant() || index.op() == Op.ELEMENT) {
            return index.isConstant() || index.extent() > 0 ? index.imm() : 1;
        }
        return index.op() == Op.IADD && depth > 0
                ? commonDivisor(step(index.arg(0), depth - 1), step(index.arg(1), depth - 1))
                : 1;
    }

    static long commonDivisor(long a, long b) {
        return BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).longValue();
    }
}
