package shaderstat.passes.revision;

import java.nio.file.Path;
import shaderstat.stats.toml.TomlTable;

/** A revision's file, on disk or in a commit. */
public interface RevisionFile {
    TomlTable read();

    /** The file that a path in this one's {@code extends} names. */
    RevisionFile sibling(String path);

    /** A file on disk. */
    record OnDisk(Path file) implements RevisionFile {
        @Override
        public TomlTable read() {
            return TomlTable.read(file);
        }

        @Override
        public RevisionFile sibling(String path) {
            return new OnDisk(file.resolveSibling(path));
        }
    }
}
