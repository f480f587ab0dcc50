package shaderstat.passes.measure;

/** The statistics of the built-in compiler, in the order of a row. Sizes are in bytes. */
public enum Figure {
    INSTRS("Instrs"),
    IR_INSTRS("IrInstrs"),
    INSTR_COST("InstrCost"),
    LOOPS("Loops"),
    LOOPS_UNROLLED("LoopsUnrolled"),
    LOOP_COST("LoopCost"),
    BRANCHES("Branches"),
    VALU("VALU"),
    SALU("SALU"),
    VMEM("VMEM"),
    SMEM("SMEM"),
    CODE_SIZE("CodeSize"),
    VGPRS("VGPRs"),
    SGPRS("SGPRs"),
    SPILL_VGPRS("SpillVGPRs"),
    LDS("LDS"),
    SCRATCH("Scratch"),
    LATENCY("Latency"),
    MAX_WAVES("MaxWaves"),
    HASH("Hash"),
    SUBGROUP_SIZE("SubgroupSize");

    private final String statistic;

    Figure(String statistic) {
        this.statistic = statistic;
    }

    /** Its name in the catalogue. */
    public String statistic() {
        return statistic;
    }
}
