package shaderstat.corpus.job;

import java.io.IOException;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Hasher;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.TooLargeException;
import shaderstat.ir.ShaderException;

/** A stage whose fault was plain when it was scanned. */
public record BrokenStage(String label, ShaderException.Kind kind, String reason) implements JobStage {
    public static BrokenStage of(String label, ShaderException fault) {
        return new BrokenStage(label, fault.kind(), String.valueOf(fault.getMessage()));
    }

    public static BrokenStage of(String label, IOException fault) {
        ShaderException.Kind kind =
                fault instanceof TooLargeException ? ShaderException.Kind.UNSUPPORTED : ShaderException.Kind.INVALID;
        return new BrokenStage(label, kind, FileTree.cause(fault));
    }

    @Override
    public long size() {
        return 0;
    }

    @Override
    public Fingerprint fingerprint() {
        return new Hasher().put(kind.name()).put(reason).finish();
    }

    @Override
    public StageInput load() {
        throw new ShaderException(kind, reason);
    }
}
