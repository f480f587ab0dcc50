package shaderstat.passes.range;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.Arrays;
import shaderstat.ir.Bits;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderInfo;
import shaderstat.ir.Space;

/** Range analysis: for a value of up to 32 bits, read as unsigned, a number that it never exceeds. */
public final class UpperBounds {
    private static final long ANY = 0xffff_ffffL;

    /** Past this many operations a value is taken to be anything, which keeps the recursion shallow. */
    private static final int MAX_DEPTH = 64;

    /** The most that Vulkan allows. */
    private static final int MAX_SUBGROUP_SIZE = 128;

    private final ShaderInfo info;

    /** One more than each bound that has been worked out. */
    private long[] known = {};

    private int depth;

    public UpperBounds(Shader shader) {
        info = shader.info();
    }

    /** Whether a 32-bit addition never carries out of its top bit. */
    public boolean cannotWrap(Instr add) {
        return add.has(Instr.NO_UNSIGNED_WRAP) || of(add.arg(0)) + of(add.arg(1)) <= ANY;
    }

    public long of(Instr value) {
        long largest = Bits.mask(Math.min(value.bits(), 32));
        if (value.isConstant()) {
            return value.imm() & largest;
        }
        if (value.id() >= known.length) {
            known = Arrays.copyOf(known, 2 * value.id() + 1);
        }
        if (known[value.id()] == 0) {
            depth++;
            long bound = depth > MAX_DEPTH ? largest : derive(value, largest >>> 1);
            depth--;
            // A bound past the type's range means that the operation may wrap, to anything.
            known[value.id()] = (bound < 0 || bound > largest ? largest : bound) + 1;
        }
        return known[value.id()] - 1;
    }

    private long derive(Instr value, long largestSigned) {
        return switch (value.op()) {
            case IADD -> of(value.arg(0)) + of(value.arg(1));
            case IMUL -> of(value.arg(0)) * of(value.arg(1));
            case ELEMENT -> of(value.arg(0)) * (value.imm() & ANY);
            case IAND, UMIN -> Math.min(of(value.arg(0)), of(value.arg(1)));
            case IOR, IXOR -> (Long.highestOneBit(of(value.arg(0)) | of(value.arg(1)) | 1) << 1) - 1;
            case UMAX, IMAX -> larger(value, 0);
            case IMIN -> {
                // Either operand may be negative, and so huge, unless both are known not to be.
                long larger = larger(value, 0);
                yield larger <= largestSigned ? Math.min(of(value.arg(0)), of(value.arg(1))) : larger;
            }
            case SELECT -> larger(value, 1);
            case PHI -> value.block().prev() instanceof If ? ofPhi(value) : ANY;
            case ISHL -> of(value.arg(0)) << Math.min(of(value.arg(1)), value.bits() - 1);
            case USHR -> of(value.arg(0)) >>> leastShift(value);
            case ISHR -> of(value.arg(0)) <= largestSigned ? of(value.arg(0)) >>> leastShift(value) : ANY;
            case UDIV ->
                isPositiveConstant(value.arg(1))
                        ? of(value.arg(0)) / value.arg(1).imm()
                        : ANY;
            case UMOD ->
                isPositiveConstant(value.arg(1))
                        ? Math.min(of(value.arg(0)), value.arg(1).imm() - 1)
                        : ANY;
            case UBFE -> (1L << Math.min(of(value.arg(2)), 32)) - 1;
            case U2U -> value.arg(0).bits() <= 32 ? of(value.arg(0)) : ANY;
            case B2I -> 1;
            case BIT_COUNT -> value.arg(0).bits();
            case LOAD -> ofSystemValue(value);
            default -> ANY;
        };
    }

    private long larger(Instr value, int firstOperand) {
        return Math.max(of(value.arg(firstOperand)), of(value.arg(firstOperand + 1)));
    }

    private long ofPhi(Instr phi) {
        long bound = 0;
        for (int edge = 0; edge < phi.argCount(); edge++) {
            if (phi.block().isEdgeLive(edge)) {
                bound = Math.max(bound, of(phi.arg(edge)));
            }
        }
        return bound;
    }

    private static long leastShift(Instr shift) {
        return shift.arg(1).isConstant() ? shift.arg(1).imm() & (shift.bits() - 1) : 0;
    }

    private static boolean isPositiveConstant(Instr value) {
        return value.isConstant() && value.imm() != 0;
    }

    private long ofSystemValue(Instr load) {
        Resource resource = load.resource();
        if (resource.space() != Space.INPUT) {
            return ANY;
        }
        long invocations = info.stage().hasWorkgroups() ? info.workgroupSize() : ANY;
        return switch (resource.builtIn()) {
            case SpvBuiltInLocalInvocationId -> info.stage().hasWorkgroups() ? workgroupExtent(load) - 1 : ANY;
            case SpvBuiltInLocalInvocationIndex, SpvBuiltInSubgroupId -> invocations - 1;
            case SpvBuiltInNumSubgroups -> invocations;
            case SpvBuiltInSubgroupSize -> MAX_SUBGROUP_SIZE;
            case SpvBuiltInSubgroupLocalInvocationId -> MAX_SUBGROUP_SIZE - 1;
            default -> ANY;
        };
    }

    private long workgroupExtent(Instr load) {
        if (!load.arg(1).isConstant()) {
            return info.workgroupSize();
        }
        long component = (load.arg(1).imm() + load.imm()) / Integer.BYTES;
        return component == 0 ? info.sizeX() : component == 1 ? info.sizeY() : info.sizeZ();
    }
}
