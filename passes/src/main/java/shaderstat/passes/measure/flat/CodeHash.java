package shaderstat.passes.measure.flat;

import shaderstat.ir.Detail;
import shaderstat.ir.ImageAccess;
import shaderstat.ir.Instr;
import shaderstat.ir.Intrinsic;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Space;
import shaderstat.ir.Variable;

/**
 * Hashes a listing before anything has rewritten it. Values are named by position and variables by first appearance.
 * Names enter, not ordinals, so that a build with a new opcode gives unchanged code the same hash.
 */
final class CodeHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    /** No-wrap is left out: it records what an analysis has proved, and changes no code. */
    private static final int FLAGS = Instr.FLOAT_CONTROLS | Instr.NON_UNIFORM | Instr.VOLATILE | Instr.READ_ONLY;

    private final int[] variableNames;
    private int variables;
    private long hash;

    private CodeHash(Shader shader) {
        variableNames = new int[shader.variableCount()];
    }

    /** 48 bits, so that the number survives a double, a JSON reader and a spreadsheet's 15 digits. */
    static long of(Listing listing, Shader shader) {
        CodeHash code = new CodeHash(shader);
        ShaderInfo info = shader.info();
        code.put(info.stage());
        code.put(info.sizeX(), info.sizeY());
        code.put(info.sizeZ(), info.sharedBytes());
        code.put(info.outputVertices(), info.subgroupSize());
        for (int entry = 0; entry < listing.size; entry++) {
            code.putEntry(listing, entry);
        }
        return code.hash >>> 16;
    }

    private void putEntry(Listing listing, int entry) {
        for (int slot = listing.firstSlot(entry); slot < listing.endSlot(entry); slot++) {
            put(listing.operandAt(slot));
        }
        if (listing.kind(entry) != EntryKind.INSTR) {
            put(listing.kind(entry));
            if (listing.swapped.get(entry)) {
                put(entry);
            }
            return;
        }
        Instr instr = listing.instr(entry);
        put(instr.op().label().hashCode(), (instr.flags() & FLAGS) << 8 | instr.bits());
        put(instr.imm());
        put(instr.extent());
        Detail detail = instr.detail();
        if (detail != null) {
            putDetail(detail);
        }
    }

    private void putDetail(Detail detail) {
        if (detail instanceof Resource resource) {
            put(resource.space());
            put(resource.set(), resource.binding());
            put(resource.builtIn(), resource.qualifiers());
        } else if (detail instanceof Variable variable) {
            if (variableNames[variable.index()] == 0) {
                variableNames[variable.index()] = ++variables;
            }
            put(variableNames[variable.index()], variable.slots());
        } else if (detail instanceof ImageAccess access) {
            put(access.dim());
            put((access.arrayed() ? 1 : 0) | (access.multisampled() ? 2 : 0) | (access.sparse() ? 4 : 0));
            for (ImageAccess.Role role : access.roles()) {
                put(role);
            }
        } else if (detail instanceof Intrinsic intrinsic) {
            put(intrinsic.name().hashCode());
        } else {
            put((Space) detail);
        }
    }

    private void put(Enum<?> constant) {
        put(constant.name().hashCode());
    }

    private void put(int high, int low) {
        put((long) high << 32 | Integer.toUnsignedLong(low));
    }

    private void put(long word) {
        long mixed = (hash ^ word) * MULTIPLIER;
        hash = (mixed ^ mixed >>> 32) * MULTIPLIER + 1;
    }
}
