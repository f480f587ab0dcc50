package shaderstat.passes.measure.select;

import java.util.List;
import shaderstat.ir.Op;
import shaderstat.ir.Space;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.BuiltIn;
import shaderstat.passes.gpu.HardwareLimit;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.WaveTarget;
import shaderstat.passes.measure.flat.Listing;

/** The code that the driver wraps around a shader because of its stage and of what it does. */
public final class StageCode {
    private final Listing listing;
    private final WaveTarget target;

    private boolean takesDerivatives;
    private boolean writesPosition;
    private boolean drawsPoints;
    private boolean writesMemory;

    StageCode(Listing listing, WaveTarget target) {
        this.listing = listing;
        this.target = target;
    }

    /** To be shown every instruction that is no arithmetic. */
    void note(int entry, Op op) {
        takesDerivatives |= op == Op.SAMPLE_IMPLICIT || op == Op.QUERY_LOD || op == Op.DDX || op == Op.DDY;
        if (op == Op.STORE && listing.space(entry) == Space.OUTPUT) {
            int builtIn = listing.instrs[entry].resource().builtIn();
            writesPosition |= builtIn == BuiltIn.POSITION;
            drawsPoints |= builtIn == BuiltIn.POINT_SIZE;
        } else {
            writesMemory |= op.writesMemory();
        }
    }

    List<Sequence> sequences() {
        return switch (target.stage()) {
            case FS -> takesDerivatives ? List.of(Sequence.WHOLE_QUAD_MODE) : List.of();
            case VS, TES, MESH ->
                culls()
                        ? List.of(Sequence.VERTEX_PROLOGUE, Sequence.PRIMITIVE_CULLING)
                        : List.of(Sequence.VERTEX_PROLOGUE);
            case GS -> List.of(Sequence.VERTEX_PROLOGUE, Sequence.GEOMETRY_OUTPUT);
            case RCHIT, RMISS, RAHIT, RINT, RCALL -> List.of(Sequence.RAY_STAGE);
            case TCS, CS, TASK, RGEN -> List.of();
        };
    }

    /** The VGPRs that this code needs, however few the shader's own does. */
    public int vgprs() {
        int vgprs = 0;
        for (Sequence sequence : sequences()) {
            vgprs = Math.max(
                    vgprs, target.gpu().instructions().sequence(sequence).vgprs());
        }
        return vgprs;
    }

    public long lds() {
        return culls()
                ? target.gpu().limit(HardwareLimit.CULLING_LDS)
                : target.info().sharedBytes();
    }

    /**
     * Whether the shader culls its own triangles. One with side effects cannot, since that would skip them. The topology
     * is not known, so a point size is taken to mean points.
     */
    private boolean culls() {
        return writesPosition
                && !drawsPoints
                && !writesMemory
                && (target.stage() == Stage.VS || target.stage() == Stage.TES);
    }
}
