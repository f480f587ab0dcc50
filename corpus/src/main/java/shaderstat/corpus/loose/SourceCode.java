package shaderstat.corpus.loose;

import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.source.Diagnosis;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.SourceCompiler;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.SpirvModule;

/** One run of a source compiler, made once for all the specializations and entry points that share it. */
final class SourceCode implements LooseCode {
    private static final int SPIRV_BYTES_PER_SOURCE_BYTE = 4;

    private final SourceCompiler compiler;
    private final SourceCompile compilation;

    private int loadsToCome;
    private @Nullable SoftReference<SpirvModule> kept;
    private boolean keptForDriver;
    private @Nullable ShaderException fault;

    /** What came of a compile that might read anything; null for one whose inputs are known. */
    private volatile @Nullable Fingerprint ofOutput;

    private volatile @Nullable Fingerprint ofInputs;
    private volatile @Nullable Fingerprint ofContent;

    SourceCode(SourceCompiler compiler, SourceCompile compilation) {
        this.compiler = compiler;
        this.compilation = compilation;
    }

    SourceCompile compilation() {
        return compilation;
    }

    SourceCode withEdits(Map<String, String> texts) {
        return new SourceCode(
                compiler,
                new SourceCompile(
                        compilation.program().withEdits(texts),
                        compilation.stage(),
                        compilation.entryPoint(),
                        compilation.macros()));
    }

    /** Counts one more user, so that the module is kept until the last of them has had it. */
    synchronized SourceCode share() {
        loadsToCome++;
        return this;
    }

    /** Where the inputs cannot be known, nothing may be cached under them: it compiles now, and the output is the key. */
    synchronized void compileIfUnpredictable() {
        if (ofOutput != null || compiler.isPredictable(compilation.program())) {
            return;
        }
        Hasher hasher = new Hasher();
        try {
            for (int word : share().load(false).words()) {
                hasher.put(word);
            }
        } catch (ShaderException | UncheckedIOException e) {
            hasher.put(String.valueOf(e.getMessage())).put(inputs());
        }
        ofOutput = hasher.finish();
    }

    @Override
    public long size() {
        return SPIRV_BYTES_PER_SOURCE_BYTE * compilation.program().size();
    }

    @Override
    public Fingerprint fingerprint() {
        Fingerprint output = ofOutput;
        return output != null ? output : inputs();
    }

    private Fingerprint inputs() {
        Fingerprint known = ofInputs;
        if (known == null) {
            known = withMacros(new Hasher()
                    .put(compiler.fingerprint())
                    .put(compilation.program().fingerprint()));
            ofInputs = known;
        }
        return known;
    }

    @Override
    public Fingerprint content() {
        Fingerprint known = ofContent;
        if (known == null) {
            known = withMacros(new Hasher().put(compilation.program().content()));
            ofContent = known;
        }
        return known;
    }

    private Fingerprint withMacros(Hasher hasher) {
        for (Map.Entry<String, String> macro : compilation.macros().entrySet()) {
            hasher.put(macro.getKey()).put(macro.getValue());
        }
        return hasher.finish();
    }

    @Override
    public List<InputFile> files() {
        return compilation.program().files();
    }

    @Override
    public synchronized SpirvModule load(boolean forDriver) {
        if (fault != null) {
            throw fault;
        }
        boolean legalise = forDriver && compiler.needsLegalising(compilation.program());
        SpirvModule module = kept == null || keptForDriver != legalise ? null : kept.get();
        if (module == null) {
            try {
                module = legalise ? compiler.compileLegal(compilation) : compiler.compile(compilation);
            } catch (ShaderException e) {
                ShaderException diagnosed = Diagnosis.of(e, compilation);
                fault = legalise ? null : diagnosed;
                throw diagnosed;
            }
        }
        // Past the expected count a second run is under way, which would otherwise compile for each specialization.
        kept = --loadsToCome == 0 ? null : new SoftReference<>(module);
        keptForDriver = legalise;
        return module;
    }
}
