package shaderstat.corpus;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import shaderstat.corpus.Includes.SourceFile;
import shaderstat.corpus.SourceText.Version;
import shaderstat.corpus.shaderc.Compilation;
import shaderstat.corpus.shaderc.Compilation.Dialect;
import shaderstat.corpus.shaderc.Compilation.Text;
import shaderstat.corpus.shaderc.SourceCompiler;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;

/** A source file with all that it may include. It keeps their hashes, not their text. */
final class Program {
    private final FileTree tree;
    private final String name;
    private final List<String> includeFolders;
    private final List<SourceFile> files;
    private final Fingerprint fingerprint;
    private final long size;

    Program(FileTree tree, SourceFile source, List<String> includeFolders, Includes includes) {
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

    Fingerprint fingerprint() {
        return fingerprint;
    }

    /** The bytes of text. */
    long size() {
        return size;
    }

    SpirvModule compile(Stage stage, String entryPoint, Map<String, String> defines) {
        Map<String, Text> texts = new HashMap<>();
        StringBuilder code = new StringBuilder();
        for (SourceFile file : files) {
            byte[] bytes = Rereading.read(tree, file.name(), SourceCompiler.MAX_SOURCE_BYTES, file.content());
            String content = SourceText.decode(file.name(), bytes);
            texts.put(file.name(), new Text(file.name(), content));
            code.append(SourceText.blankComments(content)).append('\n');
        }
        MacroGrowth.check(code.toString());
        FileKind kind = FileKind.of(name);
        String text = Objects.requireNonNull(texts.get(name)).content();
        if (kind == FileKind.SHADER_TEST) {
            text = new ShaderTest(text).source(stage);
        }
        Dialect dialect = kind == FileKind.HLSL ? Dialect.HLSL : Dialect.VULKAN_GLSL;
        Optional<Version> version = kind == FileKind.HLSL ? Optional.empty() : new SourceText(text).version();
        if (version.isEmpty() && kind != FileKind.HLSL) {
            // glslang would take it for 1.10, fail on its own built-ins, and print them to standard output.
            throw ShaderException.invalid(name + ":1: error: no #version directive");
        }
        if (version.isPresent()) {
            text = GlslVersion.adapt(text, version.get());
            dialect = kind == FileKind.SHADER_TEST ? Dialect.OPENGL_GLSL : GlslVersion.dialect(version.get());
        }
        try {
            return SourceCompiler.compile(new Compilation(
                    new Text(name, text), dialect, stage, entryPoint, defines, (from, written) -> Includes.resolve(
                                    from, written, includeFolders, texts::containsKey)
                            .map(texts::get)));
        } catch (ShaderException e) {
            throw version.isPresent() ? GlslVersion.classify(e, version.get()) : e;
        }
    }
}
