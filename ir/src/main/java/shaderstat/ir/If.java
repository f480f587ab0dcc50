package shaderstat.ir;

/** A two-way branch. A phi after it has the operands {@code [then, else]}; that of a side which jumps is ignored. */
public final class If extends Construct {
    /** What the source asks of select formation. */
    public enum Hint {
        NONE,
        FLATTEN,
        DONT_FLATTEN
    }

    private Instr condition;
    private Region thenRegion = new Region(this);
    private Region elseRegion = new Region(this);
    private final Hint hint;

    public If(Instr condition, Hint hint, Origin origin) {
        super(origin);
        this.condition = condition;
        this.hint = hint;
    }

    public Instr condition() {
        condition = condition.current();
        return condition;
    }

    public void setCondition(Instr condition) {
        this.condition = condition;
    }

    public Hint hint() {
        return hint;
    }

    public Region thenRegion() {
        return thenRegion;
    }

    public Region elseRegion() {
        return elseRegion;
    }

    /** Side 0 is the then side and 1 the else side, as in the phis after it. */
    public Region side(int edge) {
        return edge == 0 ? thenRegion : elseRegion;
    }

    /** Swaps the sides, and the operands of the phis after them. The caller inverts the condition. */
    public void swapSides() {
        Region oldThen = thenRegion;
        thenRegion = elseRegion;
        elseRegion = oldThen;
        for (Instr phi = after().first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.rewrite(Op.PHI, phi.arg(1), phi.arg(0));
        }
    }

    @Override
    public boolean fallsThrough() {
        return thenRegion.fallsThrough() || elseRegion.fallsThrough();
    }
}
