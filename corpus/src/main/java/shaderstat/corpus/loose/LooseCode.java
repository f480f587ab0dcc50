package shaderstat.corpus.loose;

import shaderstat.corpus.hash.Fingerprint;
import shaderstat.ir.spirv.SpirvModule;

/** The way to the SPIR-V of a loose shader, shared by its specializations. */
sealed interface LooseCode permits SpirvFile, SourceCode {
    long size();

    Fingerprint fingerprint();

    SpirvModule load();
}
