package shaderstat.corpus.loose;

import java.util.List;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.InputFile;
import shaderstat.ir.spirv.SpirvModule;

/** The way to the SPIR-V of a loose shader, shared by its specializations. */
sealed interface LooseCode permits SpirvFile, SourceCode {
    long size();

    Fingerprint fingerprint();

    /** Without file names or the compiler. */
    default Fingerprint content() {
        return fingerprint();
    }

    List<InputFile> files();

    SpirvModule load(boolean forDriver);
}
