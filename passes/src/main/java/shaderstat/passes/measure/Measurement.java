package shaderstat.passes.measure;

/**
 * The statistics of one shader on one GPU model.
 *
 * @param codeSize in bytes, as are {@code lds} and {@code scratch}
 * @param hash of the code alone: ids, origins and the numbering of variables do not enter it
 */
public record Measurement(
        long instrs,
        long irInstrs,
        long loops,
        long branches,
        long valu,
        long salu,
        long vmem,
        long smem,
        long codeSize,
        long vgprs,
        long sgprs,
        long spillVgprs,
        long lds,
        long scratch,
        long latency,
        Occupancy occupancy,
        long hash) {}
