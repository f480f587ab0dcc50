package shaderstat.corpus.loose;

import java.util.Arrays;
import java.util.List;
import org.lwjgl.util.spvc.Spv;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.LfsPointer;
import shaderstat.corpus.tree.ReadBuffer;
import shaderstat.ir.spirv.SpirvModule;

/** A file that holds one module. */
record SpirvFile(FileTree tree, String name, long size, Fingerprint fingerprint) implements LooseCode {
    /** Turns only the module's preamble into words, as the rest is not needed until it is compiled. */
    static List<SpirvModule.EntryPoint> entryPoints(ReadBuffer file) {
        byte[] preamble = Arrays.copyOf(file.bytes(), preambleEnd(file.bytes(), file.length()));
        LfsPointer.refuse(preamble);
        return SpirvModule.of(preamble).entryPoints();
    }

    /** The end of the last entry point of a sound little-endian module; for anything else, the whole length. */
    private static int preambleEnd(byte[] bytes, int length) {
        boolean plain = length % Integer.BYTES == 0 && length > 0 && bytes[0] == (byte) SpirvModule.MAGIC;
        boolean found = false;
        for (int at = Integer.BYTES * SpirvModule.HEADER_WORDS; plain && at < length; ) {
            boolean isEntryPoint = half(bytes, at) == Spv.SpvOpEntryPoint;
            if (found && !isEntryPoint) {
                return at;
            }
            found = isEntryPoint;
            int words = half(bytes, at + 2);
            plain = words > 0;
            at += Integer.BYTES * words;
        }
        return length;
    }

    private static int half(byte[] bytes, int at) {
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8;
    }

    @Override
    public List<InputFile> files() {
        return List.of(new InputFile(tree, name, InputFile.Role.SOURCE, fingerprint));
    }

    @Override
    public SpirvModule load(boolean forDriver) {
        return SpirvModule.of(Rereading.read(tree, name, SpirvModule.MAX_BYTES, fingerprint));
    }
}
