package shaderstat.corpus;

import shaderstat.ir.spirv.SpirvModule;

/** The way to the SPIR-V of a loose shader, shared by its specializations. */
sealed interface Code permits SpirvFile, SourceCode {
    long size();

    Fingerprint fingerprint();

    SpirvModule load();
}
