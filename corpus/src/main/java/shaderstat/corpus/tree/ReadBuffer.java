package shaderstat.corpus.tree;

/** The content of the file that was read last. Fresh memory for each of thousands of files costs more than reading. */
public final class ReadBuffer {
    private byte[] bytes = {};
    private int length;

    /** May be longer than the content. */
    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    /** Makes room for the next file, unless it is past the limit. */
    byte[] resize(long size, int limit) throws TooLargeException {
        if (size > limit) {
            throw new TooLargeException(size, limit);
        }
        length = (int) size;
        if (length > bytes.length) {
            bytes = new byte[length];
        }
        return bytes;
    }
}
