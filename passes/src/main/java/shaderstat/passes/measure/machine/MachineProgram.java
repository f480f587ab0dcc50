package shaderstat.passes.measure.machine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.HardwareLimit;

/**
 * A shader as machine code, with its blocks in the order in which they lie in memory. Registers are numbered through:
 * the VGPRs, then the SGPRs, then the condition bit. What is live at the start of the first block arrives in registers.
 */
public final class MachineProgram {
    private final List<MachineBlock> blocks = new ArrayList<>();
    private final int firstSgpr;
    private final int flagRegister;
    private int valueCount;
    private boolean usesTopOfFile;

    public MachineProgram(GpuModel gpu) {
        firstSgpr = gpu.limit(HardwareLimit.MAX_VGPRS);
        flagRegister = firstSgpr + gpu.limit(HardwareLimit.MAX_SGPRS);
    }

    public List<MachineBlock> blocks() {
        return blocks;
    }

    public void append(MachineBlock block, double weight, @Nullable MachineLoop loop) {
        block.place(blocks.size(), weight, loop);
        blocks.add(block);
    }

    public MachineValue newValue(Bank bank, int size, int block, @Nullable Instr source) {
        MachineValue value = new MachineValue(valueCount++, bank, size, block, source);
        if (bank == Bank.FLAG) {
            value.setRegister(flagRegister);
        }
        return value;
    }

    public int valueCount() {
        return valueCount;
    }

    /** Notes that it has values which all lanes must keep. Those go to the highest VGPRs that its waves allow. */
    public void reserveTopOfFile() {
        usesTopOfFile = true;
    }

    public boolean usesTopOfFile() {
        return usesTopOfFile;
    }

    public int firstSgpr() {
        return firstSgpr;
    }

    public int registerCount() {
        return flagRegister + 1;
    }
}
