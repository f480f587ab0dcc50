package shaderstat.passes.measure.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Straight-line code. It starts with its phis, and ends in a tail of instructions that decide what runs next. */
public final class MachineBlock {
    private static final MachineInstr[] EMPTY = {};

    private final List<MachineEdge> in = new ArrayList<>(2);
    private final List<MachineEdge> out = new ArrayList<>(2);
    private int index = -1;
    private double weight;
    private @Nullable MachineLoop loop;
    private MachineValue[] phis = MachineValue.NONE;
    private MachineValue[] liveIn = MachineValue.NONE;
    private MachineInstr[] code = EMPTY;
    private int size;
    private int tail;

    void place(int position, double expectedRuns, @Nullable MachineLoop innermost) {
        index = position;
        weight = expectedRuns;
        loop = innermost;
    }

    public int index() {
        return index;
    }

    /** How often it is expected to run, for each time that the shader does. */
    public double weight() {
        return weight;
    }

    /** The innermost loop around it. */
    public @Nullable MachineLoop loop() {
        return loop;
    }

    public List<MachineEdge> in() {
        return in;
    }

    public List<MachineEdge> out() {
        return out;
    }

    public MachineValue[] phis() {
        return phis;
    }

    public void setPhis(MachineValue[] values) {
        phis = values;
    }

    /** What is live at its start, apart from its phis. */
    public MachineValue[] liveIn() {
        return liveIn;
    }

    public void setLiveIn(MachineValue[] values) {
        liveIn = values;
    }

    public int size() {
        return size;
    }

    public MachineInstr get(int position) {
        return code[position];
    }

    public void set(int position, MachineInstr instr) {
        code[position] = instr;
    }

    public void add(MachineInstr instr) {
        if (size == code.length) {
            code = copy(Math.max(16, size * 2));
        }
        code[size++] = instr;
    }

    public void addToTail(MachineInstr instr) {
        add(instr);
        tail++;
    }

    public void addBeforeTail(MachineInstr instr) {
        add(instr);
        System.arraycopy(code, size - 1 - tail, code, size - tail, tail);
        code[size - 1 - tail] = instr;
    }

    public void remove(int from, int to) {
        System.arraycopy(code, to, code, from, size - to);
        size -= to - from;
    }

    /** Empties it and returns what it held, for a pass that adds all of that again among instructions of its own. */
    public MachineInstr[] take() {
        MachineInstr[] taken = copy(size);
        size = 0;
        return taken;
    }

    /** The quick JIT leaves {@code Arrays.copyOf} to reflection, which is slow for short arrays. */
    private MachineInstr[] copy(int length) {
        MachineInstr[] copy = new MachineInstr[length];
        System.arraycopy(code, 0, copy, 0, size);
        return copy;
    }
}
