package shaderstat.passes.offsets;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Shader;
import shaderstat.passes.range.UpperBounds;

/**
 * Takes constants out of trees of integer additions. Accesses share such trees, and the copies of an unrolled loop build
 * on each other's, so each addition remembers how it was last split and the work stays linear.
 */
final class ConstantExtractor {
    /** A value as {@code rest + taken}. */
    record Split(Instr rest, long taken) {}

    private static final long MAX_TOTAL = 1L << 40;

    private static final class Memo {
        final long total;
        long room;

        @Nullable
        Split split;

        Memo(long total) {
            this.total = total;
        }
    }

    private final Shader shader;
    private final @Nullable UpperBounds ranges;
    private final boolean oneAtATime;
    private @Nullable Memo[] memos = {};

    /**
     * @param ranges what has to prove that an addition cannot wrap; null where it may
     * @param oneAtATime whether a split stops at the first constant that it takes
     */
    ConstantExtractor(Shader shader, @Nullable UpperBounds ranges, boolean oneAtATime) {
        this.shader = shader;
        this.ranges = ranges;
        this.oneAtATime = oneAtATime;
    }

    /** The sum of all that could be taken from a value, were there room. */
    long total(Instr value) {
        return value.isConstant() ? value.imm() : value.op() == Op.IADD ? memo(value).total : 0;
    }

    private Memo memo(Instr add) {
        Memo memo = add.id() < memos.length ? memos[add.id()] : null;
        if (memo == null) {
            long total = Math.min(total(add.arg(0)) + total(add.arg(1)), MAX_TOTAL);
            // Hardware adds the base after the offset has wrapped, so the split is only sound without overflow.
            memo = new Memo(total > 0 && (ranges == null || ranges.cannotWrap(add)) ? total : 0);
            if (add.id() >= memos.length) {
                memos = Arrays.copyOf(memos, Math.max(shader.idBound(), 2 * memos.length));
            }
            memos[add.id()] = memo;
        }
        return memo;
    }

    /** Takes whole constants that add up to no more than {@code room}. Any new addition follows the one it stands for. */
    Split split(Instr value, long room) {
        long usable = Math.min(room, total(value));
        if (value.isConstant() && usable == value.imm()) {
            return new Split(shader.constant(value.bits(), 0), usable);
        }
        if (value.isConstant() || usable <= 0) {
            return new Split(value, 0);
        }
        Memo memo = memo(value);
        Split split = memo.split;
        if (split == null || memo.room != usable) {
            split = splitOperands(value, usable);
            memo.split = split;
            memo.room = usable;
        }
        return split;
    }

    private Split splitOperands(Instr add, long room) {
        // The outermost constant goes first: it is the one that differs between neighbouring accesses.
        int firstIndex = add.arg(1).isConstant() ? 1 : 0;
        Split first = split(add.arg(firstIndex), room);
        Split second = split(add.arg(1 - firstIndex), oneAtATime && first.taken() > 0 ? 0 : room - first.taken());
        long taken = first.taken() + second.taken();
        if (taken == 0) {
            return new Split(add, 0);
        }
        if (first.rest().isConstant(0) || second.rest().isConstant(0)) {
            return new Split(first.rest().isConstant(0) ? second.rest() : first.rest(), taken);
        }
        Instr rest = firstIndex == 0 ? sum(add, first, second) : sum(add, second, first);
        return new Split(add.block().insertBefore(add.next(), rest), taken);
    }

    private Instr sum(Instr original, Split left, Split right) {
        // With proof, the operands have only shrunk. Without it they may have wrapped round to larger values.
        return shader.newInstr(Op.IADD, original.bits(), original.origin(), left.rest(), right.rest())
                .setFlags(ranges == null ? 0 : Instr.NO_UNSIGNED_WRAP);
    }
}
