package shaderstat.ir;

import org.jspecify.annotations.Nullable;

/** Phis, then other instructions, then perhaps a jump. Only the last block of a region may jump. */
public final class Block extends Node {
    private @Nullable Instr first;
    private @Nullable Instr last;
    private @Nullable Label jump;

    Block() {}

    public @Nullable Instr first() {
        return first;
    }

    public @Nullable Instr last() {
        return last;
    }

    public @Nullable Instr firstAfterPhis() {
        Instr instr = first;
        while (instr != null && instr.op() == Op.PHI) {
            instr = instr.next;
        }
        return instr;
    }

    public boolean hasPhis() {
        return first != null && first.op() == Op.PHI;
    }

    /** The construct after this block, unless the block ends its region. */
    public @Nullable Construct nextConstruct() {
        return (Construct) next;
    }

    public @Nullable Construct prevConstruct() {
        return (Construct) prev;
    }

    public Instr append(Instr instr) {
        instr.block = this;
        instr.prev = last;
        instr.next = null;
        if (last == null) {
            first = instr;
        } else {
            last.next = instr;
        }
        last = instr;
        return instr;
    }

    /** Inserts before {@code position}, or at the end if that is null. */
    public Instr insertBefore(@Nullable Instr position, Instr instr) {
        if (position == null) {
            return append(instr);
        }
        instr.block = this;
        instr.prev = position.prev;
        instr.next = position;
        if (position.prev == null) {
            first = instr;
        } else {
            position.prev.next = instr;
        }
        position.prev = instr;
        return instr;
    }

    public Instr prepend(Instr instr) {
        return insertBefore(first, instr);
    }

    void unlink(Instr instr) {
        if (instr.prev == null) {
            first = instr.next;
        } else {
            instr.prev.next = instr.next;
        }
        if (instr.next == null) {
            last = instr.prev;
        } else {
            instr.next.prev = instr.prev;
        }
        instr.block = null;
    }

    /** Moves the instructions of {@code source}, from {@code start} on, and its jump, to the end of this block. */
    public void takeFrom(Block source, @Nullable Instr start) {
        for (Instr instr = start; instr != null; ) {
            Instr following = instr.next;
            source.unlink(instr);
            append(instr);
            instr = following;
        }
        if (source.jump != null) {
            jump = source.jump;
            jump.move(source, this);
            source.jump = null;
        }
    }

    public @Nullable Label jump() {
        return jump;
    }

    /** Ends the block in a jump. The phis where it lands get a new operand, undefined until the caller sets it. */
    public void addJump(Label target, Shader shader) {
        jump = target;
        target.add(this, shader);
    }

    /** Removes the jump, if any, with its operands in the phis where it landed. */
    public void removeJump() {
        if (jump != null) {
            jump.remove(this);
            jump = null;
        }
    }

    /** The number of operands that a phi here has; 0 where no phi may stand. {@link If} and {@link Loop} give their order. */
    public int edgeCount() {
        if (prev != null) {
            return prev instanceof Loop loop ? loop.breaks().jumpCount() : 2;
        }
        if (region().parent() instanceof Loop loop) {
            return region == loop.body() ? 2 : loop.continues().jumpCount() + 1;
        }
        return 0;
    }

    /** The block at whose end a phi's operand is read, and must be visible. */
    public Block edgeSource(int edge) {
        if (prev != null) {
            return prev instanceof Loop loop
                    ? loop.breaks().jump(edge)
                    : ((If) prev).side(edge).last();
        }
        Loop loop = (Loop) region().owner();
        if (region == loop.body()) {
            return edge == 0 ? loop.before() : loop.latch().last();
        }
        return edge < loop.continues().jumpCount()
                ? loop.continues().jump(edge)
                : loop.body().last();
    }

    /** False for an edge from the end of a region that control never reaches. */
    public boolean isEdgeLive(int edge) {
        if (prev != null) {
            return !(prev instanceof If branch) || branch.side(edge).fallsThrough();
        }
        Loop loop = (Loop) region().owner();
        boolean continued = loop.continues().jumpCount() > 0 || loop.body().fallsThrough();
        if (region == loop.body()) {
            return edge == 0 || (continued && loop.latch().fallsThrough());
        }
        return edge < loop.continues().jumpCount() || loop.body().fallsThrough();
    }
}
