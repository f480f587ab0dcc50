package shaderstat.corpus.loose;

import java.lang.ref.SoftReference;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** One entry point of a program under one set of defines. It is compiled once for all of its specializations. */
final class SourceCode implements LooseCode {
    private static final int SPIRV_BYTES_PER_SOURCE_BYTE = 4;

    private final SourceProgram program;
    private final Stage stage;
    private final String entryPoint;
    private final Map<String, String> defines;

    private int loadsToCome;
    private @Nullable SoftReference<SpirvModule> kept;
    private @Nullable ShaderException fault;

    SourceCode(SourceProgram program, Stage stage, String entryPoint, Map<String, String> defines) {
        this.program = program;
        this.stage = stage;
        this.entryPoint = entryPoint;
        this.defines = defines;
    }

    /** Counts one more specialization, so that the module is kept until the last of them has had it. */
    synchronized SourceCode share() {
        loadsToCome++;
        return this;
    }

    @Override
    public long size() {
        return SPIRV_BYTES_PER_SOURCE_BYTE * program.size();
    }

    @Override
    public Fingerprint fingerprint() {
        Hasher hasher = new Hasher().put(program.fingerprint());
        for (Map.Entry<String, String> define : defines.entrySet()) {
            hasher.put(define.getKey()).put(define.getValue());
        }
        return hasher.finish();
    }

    @Override
    public synchronized SpirvModule load() {
        if (fault != null) {
            throw fault;
        }
        SpirvModule module = kept == null ? null : kept.get();
        if (module == null) {
            try {
                module = program.compile(stage, entryPoint, defines);
            } catch (ShaderException e) {
                fault = e;
                throw e;
            }
        }
        // Past the expected count a second run is under way, which would otherwise compile for each specialization.
        kept = --loadsToCome == 0 ? null : new SoftReference<>(module);
        return module;
    }
}
