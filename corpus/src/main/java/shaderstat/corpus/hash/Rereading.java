package shaderstat.corpus.hash;

import java.io.IOException;
import java.io.UncheckedIOException;
import shaderstat.corpus.tree.FileTree;

/** Guards the second reading of a file: a result must never be cached under the fingerprint of other content. */
public final class Rereading {
    private Rereading() {}

    public static byte[] read(FileTree tree, String name, int limit, Fingerprint scanned) {
        try {
            return unchanged(tree.read(name, limit), scanned);
        } catch (IOException e) {
            throw failed(tree.locate(name), e);
        }
    }

    public static byte[] unchanged(byte[] content, Fingerprint scanned) throws IOException {
        if (!Fingerprint.of(content).equals(scanned)) {
            throw new IOException("it has changed since it was scanned");
        }
        return content;
    }

    public static UncheckedIOException failed(String location, IOException cause) {
        return new UncheckedIOException(location + ": " + FileTree.cause(cause), cause);
    }
}
