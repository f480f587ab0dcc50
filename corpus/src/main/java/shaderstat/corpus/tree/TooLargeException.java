package shaderstat.corpus.tree;

import java.io.IOException;

/** A file is past the size that its reader accepts. */
public final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;

    TooLargeException(long size, long limit) {
        super("a file of " + size + " bytes is past the limit of " + (limit >> 20) + " MiB");
    }
}
