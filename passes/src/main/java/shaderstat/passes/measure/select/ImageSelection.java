package shaderstat.passes.measure.select;

import shaderstat.ir.ImageAccess;
import shaderstat.ir.Op;
import shaderstat.passes.gpu.Cost;
import shaderstat.passes.gpu.Feature;
import shaderstat.passes.gpu.GpuModel;
import shaderstat.passes.gpu.Sequence;
import shaderstat.passes.measure.analysis.Placement;
import shaderstat.passes.measure.analysis.Unit;
import shaderstat.passes.measure.flat.Listing;

/** Selects the instructions for textures and storage images. */
final class ImageSelection {
    private final Listing listing;
    private final Placement placement;
    private final AluSelection alu;
    private final MemorySelection memory;
    private final InstrCounter tally;
    private final boolean[] kills;
    private final boolean scatteredAddresses;
    private final Cost sizeQuery;

    private final Reuse samplers;
    private final Reuse layers;

    ImageSelection(AnalysedShader program, AluSelection alu, MemorySelection memory, InstrCounter tally) {
        listing = program.listing();
        placement = program.placement();
        kills = program.liveness().kills;
        this.alu = alu;
        this.memory = memory;
        this.tally = tally;
        GpuModel gpu = program.target().gpu();
        scatteredAddresses = gpu.has(Feature.SCATTERED_ADDRESSES);
        sizeQuery = gpu.instructions().sequence(Sequence.SIZE_QUERY);
        samplers = new Reuse(listing);
        layers = new Reuse(listing);
    }

    void select(int entry) {
        ImageAccess access = listing.instrs[entry].imageAccess();
        int image = listing.operand(entry, 0);
        boolean sampled = access.roles().contains(ImageAccess.Role.SAMPLER);
        memory.waterfall(image, sampled ? 2 : 1);
        if (placement.units[entry] != Unit.VMEM) {
            return;
        }
        if (sampled && access.dim() == ImageAccess.Dim.CUBE) {
            tally.add(Sequence.CUBE_COORDINATES);
        }
        ImageAccess.Role previous = ImageAccess.Role.IMAGE;
        for (int i = 1; i < listing.arity(entry); i++) {
            ImageAccess.Role role = access.roles().get(i);
            if (role == ImageAccess.Role.SAMPLER) {
                loadSampler(image, listing.operand(entry, i));
            } else if (role != ImageAccess.Role.OFFSET || role != previous || !sampled) {
                pass(entry, i, role, sampled && access.arrayed() && isLastCoordinate(access, i));
            }
            previous = role;
        }
        tally.memory(Unit.VMEM, 1);
        // Naming each coordinate's register takes a word more.
        tally.extraWords(scatteredAddresses ? 1 : 0);
    }

    private static boolean isLastCoordinate(ImageAccess access, int index) {
        return index == access.roles().lastIndexOf(ImageAccess.Role.COORDINATE);
    }

    /** A combined image and sampler is two descriptors. */
    private void loadSampler(int image, int sampler) {
        if (sampler == image && placement.units[image] == Unit.SMEM && samplers.isNeeded(image, alu.region())) {
            tally.memory(Unit.SMEM, 1);
        }
    }

    private void pass(int entry, int index, ImageAccess.Role role, boolean layer) {
        int operand = listing.operand(entry, index);
        if (role == ImageAccess.Role.LOD && listing.isConstant(operand) && listing.imm(operand) == 0) {
            return; // Level 0 has opcodes of its own.
        }
        if (layer && !listing.isFloating(operand) && layers.isNeeded(operand, alu.region())) {
            tally.valu(1); // The layer is rounded.
        } else if (scatteredAddresses || (placement.inVgpr(operand) && kills[listing.from[entry] + index])) {
            alu.toVgpr(operand);
        } else {
            alu.copy(operand);
        }
    }

    /** Sizes are decoded from the descriptor, for each result that is used. */
    void selectResult(int extract) {
        int query = listing.operand(extract, 0);
        Op op = listing.ops[query];
        if (op == Op.QUERY_SIZE || op == Op.QUERY_LEVELS || op == Op.QUERY_SAMPLES) {
            tally.add(sizeQuery);
        }
    }
}
