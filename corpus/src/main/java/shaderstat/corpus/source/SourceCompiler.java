package shaderstat.corpus.source;

import shaderstat.corpus.hash.Fingerprint;
import shaderstat.ir.spirv.SpirvModule;

/**
 * Turns source into SPIR-V, unoptimised and with line information. Threads may call it at once. It throws as {@link
 * shaderstat.corpus.job.JobStage#load} does, with the file and line of the first error.
 */
public interface SourceCompiler {
    /** What runs record: its name, and enough to tell two builds apart. Had without starting it. */
    String description();

    /** Covers the compiler and its options. Had without starting it. */
    Fingerprint fingerprint();

    /** Whether the fingerprints of the compiler and the program cover all that a compile reads. */
    boolean isPredictable(SourceProgram program);

    /** False if it makes one module of a whole file, whatever entry point it is asked for. */
    default boolean takesEntryPoint() {
        return true;
    }

    SpirvModule compile(SourceCompile compilation);

    /** Whether a real driver needs the output of {@link #compileLegal}. */
    default boolean needsLegalising(SourceProgram program) {
        return false;
    }

    default SpirvModule compileLegal(SourceCompile compilation) {
        return compile(compilation);
    }
}
