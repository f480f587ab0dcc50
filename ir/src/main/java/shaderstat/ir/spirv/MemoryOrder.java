package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.ArrayList;
import java.util.List;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.Space;

/** Reads barriers, and finds the loads that nothing orders, since what they read cannot change while the shader runs. */
final class MemoryOrder {
    private static final int BOTH_WAYS =
            SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask;

    private final Translation reading;
    private final Emitter emitter;
    private final List<Instr> bufferLoads = new ArrayList<>();
    private final List<Instr> imageLoads = new ArrayList<>();
    private boolean buffersChange;
    private boolean imagesChange;

    MemoryOrder(Translation reading, Emitter emitter) {
        this.reading = reading;
        this.emitter = emitter;
    }

    void barrier(Instruction in) {
        if (in.opcode() == SpvOpControlBarrier) {
            emitter.builder
                    .emit(Op.BARRIER, 0)
                    .setImm(reading.values.constant(in.operand(0)) == SpvScopeSubgroup ? 1 : 0);
        } else {
            emitter.builder.emit(Op.MEMORY_BARRIER, 0);
        }
        noteAcquired(reading.values.constant(in.operand(in.opcode() == SpvOpControlBarrier ? 2 : 1)));
    }

    /** Adds a barrier if an atomic's semantics release. */
    void release(long semantics) {
        if ((semantics & (SpvMemorySemanticsReleaseMask | BOTH_WAYS)) != 0) {
            emitter.builder.emit(Op.MEMORY_BARRIER, 0);
        }
    }

    /** Adds a barrier if an atomic's semantics acquire. */
    void acquire(long semantics) {
        if ((semantics & (SpvMemorySemanticsAcquireMask | BOTH_WAYS)) != 0) {
            emitter.builder.emit(Op.MEMORY_BARRIER, 0);
            noteAcquired(semantics);
        }
    }

    /** After an acquire the shader sees what others have written, be they other shaders or the host. */
    private void noteAcquired(long semantics) {
        buffersChange |= (semantics & SpvMemorySemanticsUniformMemoryMask) != 0;
        imagesChange |= (semantics & SpvMemorySemanticsImageMemoryMask) != 0;
    }

    /** For a load from a buffer or a storage image that is neither coherent nor volatile. */
    void noteLoad(Instr load) {
        (load.op() == Op.LOAD ? bufferLoads : imageLoads).add(load);
    }

    void noteWrite(Space space) {
        buffersChange |= space == Space.BUFFER || space == Space.GLOBAL;
        imagesChange |= space == Space.IMAGE;
    }

    /** Once all is read: where no buffer changes, or no image, the loads from them may be reordered. */
    void markReadOnlyLoads() {
        for (Instr load : buffersChange ? List.<Instr>of() : bufferLoads) {
            load.setFlags(Instr.READ_ONLY);
        }
        for (Instr load : imagesChange ? List.<Instr>of() : imageLoads) {
            load.setFlags(Instr.READ_ONLY);
        }
    }
}
