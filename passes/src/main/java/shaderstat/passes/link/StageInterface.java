package shaderstat.passes.link;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Block;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.ir.edit.Promotion;
import shaderstat.passes.scalar.DeadCode;

/** What a stage's neighbours need to know of it. A word is four bytes of the inputs or outputs that have locations. */
public final class StageInterface {
    /** Twice what any device has. */
    private static final int MAX_WORDS = 512;

    private final BitSet read = new BitSet();
    private final Map<Integer, Long> constants = new HashMap<>();

    private StageInterface() {}

    /** Uses the shader up. */
    public static StageInterface of(Shader shader) {
        Promotion.run(shader);
        DeadCode.remove(shader);
        StageInterface found = new StageInterface();
        // These stages write each output once, at their end.
        boolean writesOnce = shader.info().stage() == Stage.VS || shader.info().stage() == Stage.TES;
        for (Instr access : accesses(shader)) {
            int word = word(access);
            if (access.resource().builtIn() != Resource.NONE) {
                continue;
            }
            if (access.resource().space() == Space.INPUT) {
                found.read.set(
                        Math.max(word, 0), word < 0 ? MAX_WORDS : word + Math.max(1, access.bits() / Integer.SIZE));
            } else if (writesOnce
                    && word >= 0
                    && access.arg(2).isConstant()
                    && access.arg(2).bits() == Integer.SIZE) {
                found.constants.put(word, access.arg(2).imm());
            }
        }
        return found;
    }

    /** The loads of inputs and the stores of outputs. */
    static List<Instr> accesses(Shader shader) {
        List<Instr> accesses = new ArrayList<>();
        for (Block block = shader.body().first();
                block != null;
                block = shader.body().successor(block)) {
            for (Instr instr = block.first(); instr != null; instr = instr.next()) {
                if (instr.detail() instanceof Resource resource
                        && resource.space() == (instr.op() == Op.STORE ? Space.OUTPUT : Space.INPUT)) {
                    accesses.add(instr);
                }
            }
        }
        return accesses;
    }

    /** -1 if the address is not constant. */
    static int word(Instr access) {
        long word = (access.arg(1).imm() + access.imm()) / Integer.BYTES;
        return access.arg(1).isConstant() && word >= 0 && word < MAX_WORDS ? (int) word : -1;
    }

    boolean reads(int word) {
        return read.get(word);
    }

    /** The bits that an output always has, or null. */
    @Nullable
    Long constantAt(int word) {
        return constants.get(word);
    }
}
