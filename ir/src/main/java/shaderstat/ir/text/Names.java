package shaderstat.ir.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaderstat.ir.Block;
import shaderstat.ir.Detail;
import shaderstat.ir.Instr;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/** The names of a shader's values and variables. */
final class Names {
    /** Deeper names tell more values apart, but spread one change over more lines of a diff. */
    private static final int CONTENT_DEPTH = 2;

    private static final int RADIX = 36;
    private static final int CONTENT_NAMES = RADIX * RADIX * RADIX * RADIX;

    private final Map<Instr, String> values = new IdentityHashMap<>();
    private final Map<Variable, String> variables = new LinkedHashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();

    /** A name by content comes from what a value is, and not from how many came before it. */
    Names(Shader shader, boolean byContent) {
        List<Instr> defined = new ArrayList<>();
        for (Block block = shader.body().first(); block != null; block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.bits() > 0 || instr.op().signature().hasManyResults()) {
                    defined.add(instr);
                }
                if (instr.detail() instanceof Variable variable && !variables.containsKey(variable)) {
                    variables.put(
                            variable,
                            byContent ? unique("$", Details.print(variable).hashCode()) : "$" + variables.size());
                }
            }
        }
        Map<Instr, Integer> hashes = byContent ? contentHashes(defined) : Map.of();
        for (Instr instr : defined) {
            values.put(instr, byContent ? unique("%", hashes.getOrDefault(instr, 0)) : "%" + values.size());
        }
    }

    private Map<Instr, Integer> contentHashes(List<Instr> defined) {
        Map<Instr, Integer> hashes = new IdentityHashMap<>();
        for (Instr instr : defined) {
            hashes.put(instr, ownHash(instr));
        }
        for (int depth = 0; depth < CONTENT_DEPTH; depth++) {
            Map<Instr, Integer> deeper = new IdentityHashMap<>();
            for (Instr instr : defined) {
                int hash = hashes.getOrDefault(instr, 0);
                for (int i = 0; i < instr.argCount(); i++) {
                    hash = mix(hash, hashes.getOrDefault(instr.arg(i), 0));
                }
                deeper.put(instr, hash);
            }
            hashes = deeper;
        }
        return hashes;
    }

    private int ownHash(Instr instr) {
        int hash = mix(instr.op().label().hashCode() + instr.bits(), instr.imm());
        Detail detail = instr.detail();
        if (detail != null) {
            hash = mix(hash, of(detail).hashCode());
        }
        for (int i = 0; i < instr.argCount(); i++) {
            hash = mix(hash, instr.arg(i).isConstant() ? instr.arg(i).imm() : -1);
        }
        return hash;
    }

    private static int mix(int hash, long value) {
        return Long.hashCode((hash * 31L + value) * 0x9e3779b97f4a7c15L);
    }

    private String unique(String sigil, int hash) {
        String name = sigil + Integer.toString(CONTENT_NAMES + Math.floorMod(hash, CONTENT_NAMES), RADIX).substring(1);
        int ordinal = uses.merge(name, 1, Integer::sum);
        return ordinal == 1 ? name : name + "." + ordinal;
    }

    /** A value that is in no block, as in IR that the verifier rejects, is {@code %?}. */
    String of(Instr value) {
        return values.getOrDefault(value, "%?");
    }

    String of(Detail detail) {
        return detail instanceof Variable variable ? variables.getOrDefault(variable, "$?") : Details.print(detail);
    }

    boolean has(Instr value) {
        return values.containsKey(value);
    }

    /** In the order of their first use. */
    Iterable<Variable> variables() {
        return variables.keySet();
    }
}
