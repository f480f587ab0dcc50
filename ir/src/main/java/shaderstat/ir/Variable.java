package shaderstat.ir;

/** An invocation's own storage, as a row of slots that each hold one scalar. It starts undefined. */
public final class Variable implements Detail {
    private final int index;
    private final int firstSlot;
    private final byte[] slotBits;
    private boolean temporary;

    Variable(int index, int firstSlot, byte[] slotBits) {
        this.index = index;
        this.firstSlot = firstSlot;
        this.slotBits = slotBits;
    }

    /** Dense within the shader, below {@link Shader#variableCount}. */
    public int index() {
        return index;
    }

    /** Where its slots start among those of all variables, which end at {@link Shader#slotCount}. */
    public int firstSlot() {
        return firstSlot;
    }

    /** Whether no value of it is needed past the back edge of a loop that stores it, which spares it phis. */
    public boolean isTemporary() {
        return temporary;
    }

    /** For whoever has just made the variable, and knows how it will be used. */
    public Variable markTemporary() {
        temporary = true;
        return this;
    }

    public int slots() {
        return slotBits.length;
    }

    public int bits(int slot) {
        return slotBits[slot];
    }
}
