package shaderstat.corpus.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.shaderc.CompileRequest;
import shaderstat.corpus.shaderc.CompileRequest.Dialect;
import shaderstat.corpus.shaderc.CompileRequest.Text;
import shaderstat.corpus.shaderc.SourceCompiler;
import shaderstat.corpus.source.Includes.SourceFile;
import shaderstat.corpus.source.SourceText.Version;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** A source file with all that it may include. It keeps their hashes, not their text. */
public final class SourceProgram {
    private final FileTree tree;
    private final String name;
    private final List<String> includeFolders;
    private final List<SourceFile> files;
    private final Fingerprint fingerprint;
    private final long size;

    public SourceProgram(FileTree tree, SourceFile source, List<String> includeFolders, Includes includes) {
        this.tree = tree;
        this.name = source.name();
        this.includeFolders = includeFolders;
        this.files = List.copyOf(includes.closure(source, includeFolders).values());
        Hasher hasher = new Hasher().put(SourceCompiler.version()).put(String.join("\0", includeFolders));
        long bytes = 0;
        for (SourceFile file : files) {
            // Names are part of the result: errors and line information carry them.
            hasher.put(file.name()).put(file.content());
            bytes += file.size();
        }
        this.fingerprint = hasher.finish();
        this.size = bytes;
    }

    public Fingerprint fingerprint() {
        return fingerprint;
    }

    /** The bytes of text. */
    public long size() {
        return size;
    }

    public SpirvModule compile(Stage stage, String entryPoint, Map<String, String> defines) {
        Map<String, Text> texts = read();
        BiFunction<String, String, Optional<Text>> includes =
                (from, written) -> Includes.resolve(from, written, includeFolders, texts::containsKey)
                        .map(texts::get);
        Text source = Objects.requireNonNull(texts.get(name));
        FileKind kind = FileKind.of(name);
        if (kind == FileKind.HLSL) {
            return SourceCompiler.compile(
                    new CompileRequest(source, Dialect.HLSL, stage, entryPoint, defines, includes));
        }
        String glsl = kind == FileKind.SHADER_TEST ? new ShaderTest(source.content()).source(stage) : source.content();
        // Without a version, glslang would fail on its own built-ins and print them to standard output.
        Version version = new SourceText(glsl)
                .version()
                .orElseThrow(() -> ShaderException.invalid(name + ":1: error: no #version directive"));
        Text adapted = new Text(name, GlslVersion.adapt(glsl, version));
        Dialect dialect = kind == FileKind.SHADER_TEST ? Dialect.OPENGL_GLSL : GlslVersion.dialect(version);
        try {
            return SourceCompiler.compile(new CompileRequest(adapted, dialect, stage, entryPoint, defines, includes));
        } catch (ShaderException e) {
            throw GlslVersion.classify(e, version);
        }
    }

    /** Each file by name, once it is certain to be as it was scanned and fit to be compiled. */
    private Map<String, Text> read() {
        Map<String, Text> texts = new HashMap<>();
        StringBuilder code = new StringBuilder();
        for (SourceFile file : files) {
            byte[] bytes = Rereading.read(tree, file.name(), SourceCompiler.MAX_SOURCE_BYTES, file.content());
            String content = SourceText.decode(file.name(), bytes);
            texts.put(file.name(), new Text(file.name(), content));
            code.append(SourceText.blankComments(content)).append('\n');
        }
        MacroGrowth.check(code.toString());
        return texts;
    }
}
