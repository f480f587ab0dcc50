package shaderstat.corpus.tree;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import shaderstat.ir.ShaderException;

/** The small text file that Git LFS leaves in place of content that was not fetched. */
public final class LfsPointer {
    /** How a row's reason starts. */
    public static final String NAME = "a Git LFS pointer";

    private static final byte[] START = "version https://git-lfs".getBytes(StandardCharsets.US_ASCII);

    private LfsPointer() {}

    public static void refuse(byte[] start) {
        if (start.length >= START.length && Arrays.equals(start, 0, START.length, START, 0, START.length)) {
            throw ShaderException.invalid(NAME + ", not the file itself; run 'git lfs pull'");
        }
    }
}
