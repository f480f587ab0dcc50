package shaderstat.passes.measure.machine;

/** The most registers that are in use at once, over the instructions that it has been shown. */
public final class Demand {
    private int vgprs;
    private int sgprs;

    public void include(MachineInstr instr) {
        vgprs = Math.max(vgprs, instr.vgprs());
        sgprs = Math.max(sgprs, instr.sgprs());
    }

    public int vgprs() {
        return vgprs;
    }

    public int sgprs() {
        return sgprs;
    }
}
