package shaderstat.corpus.fossilize;

import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.hash.Rereading;
import shaderstat.corpus.job.RecordedPipeline.Tag;
import shaderstat.corpus.tree.FileTree;
import shaderstat.stats.name.PathNames;

/** One entry of a folder or zip database, in which each has a file of its own, named by its tag and its hash. */
record EntryFile(FileTree tree, String name) implements EntrySource {
    /** {@code 04.HASH.json} in a folder; in a zip archive, the tag padded to 24 digits and then the hash. */
    private static final Pattern NAME =
            Pattern.compile("0{23}(\\p{XDigit})(\\p{XDigit}{16})|(\\p{XDigit}{1,2})\\.(\\p{XDigit}{16})\\.json");

    static boolean isNamedAsOne(String name) {
        return NAME.matcher(PathNames.fileNameOf(name)).matches();
    }

    @Override
    public void scan(Visitor visitor, List<String> warnings) throws IOException {
        Matcher parts = NAME.matcher(PathNames.fileNameOf(name));
        int first = parts.matches() && parts.group(1) != null ? 1 : 3;
        Tag tag = FozEntry.tagOf(HexFormat.fromHexDigits(parts.group(first)));
        if (tag != null) {
            byte[] bytes = tree.read(name, FozEntry.MAX_BYTES);
            long hash = HexFormat.fromHexDigitsToLong(parts.group(first + 1));
            visitor.visit(
                    new FozEntry(
                            tag, hash, this, 0, bytes.length, FozEntry.RAW, 0, bytes.length, Fingerprint.of(bytes)),
                    bytes);
        }
    }

    @Override
    public byte[] stored(FozEntry entry) {
        return Rereading.read(tree, name, FozEntry.MAX_BYTES, entry.content());
    }
}
