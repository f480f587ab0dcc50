package shaderstat.corpus;

import shaderstat.corpus.tree.FileTree;
import shaderstat.ir.spirv.SpirvModule;

/** A file that holds one module. */
record SpirvFile(FileTree tree, String name, long size, Fingerprint fingerprint) implements Code {
    @Override
    public SpirvModule load() {
        return SpirvModule.of(Rereading.read(tree, name, SpirvModule.MAX_BYTES, fingerprint));
    }
}
