package shaderstat.corpus;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import shaderstat.corpus.Includes.SourceFile;
import shaderstat.corpus.shaderc.Compilation;
import shaderstat.corpus.shaderc.Compilation.Dialect;
import shaderstat.corpus.shaderc.Compilation.Text;
import shaderstat.corpus.shaderc.SourceCompiler;
import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.Stage;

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

    Compilation read(Stage stage, String entryPoint, Map<String, String> defines) {
        Map<String, Text> texts = new HashMap<>();
        for (SourceFile file : files) {
            byte[] bytes = Rereading.read(tree, file.name(), SourceCompiler.MAX_SOURCE_BYTES, file.content());
            texts.put(file.name(), new Text(file.name(), SourceText.decode(file.name(), bytes)));
        }
        String text = Objects.requireNonNull(texts.get(name)).content();
        GlslVersion.Adapted source =
                switch (FileKind.of(name)) {
                    case HLSL -> new GlslVersion.Adapted(text, Dialect.HLSL);
                    case SHADER_TEST -> GlslVersion.adapt(new ShaderTest(text).source(stage), true);
                    default -> GlslVersion.adapt(text, false);
                };
        return new Compilation(
                new Text(name, source.text()),
                source.dialect(),
                stage,
                entryPoint,
                defines,
                (from, written) -> Includes.resolve(from, written, includeFolders, texts::containsKey)
                        .map(texts::get));
    }
}
