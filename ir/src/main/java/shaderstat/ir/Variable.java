package shaderstat.ir;

/** An invocation's own storage, as a row of slots that each hold one scalar. It starts undefined. */
public final class Variable implements Detail {
    private final int index;
    private final int firstSlot;
    private final byte[] slotBits;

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

    public int slots() {
        return slotBits.length;
    }

    public int bits(int slot) {
        return slotBits[slot];
    }
}
