package shaderstat.corpus.fossilize;

import java.io.IOException;
import java.util.List;

/** A file that holds entries of a Fossilize database. None stays in memory: an entry is read again when it is needed. */
sealed interface EntrySource permits FozFile, EntryFile {
    /** Sees each entry's stored bytes as they are first read, which spares a second reading. */
    interface Visitor {
        void visit(FozEntry entry, byte[] stored);
    }

    /** Throws {@link shaderstat.ir.ShaderException} if the file is not of its kind. Damage keeps what came before it. */
    void scan(Visitor visitor, List<String> warnings) throws IOException;

    /** The stored bytes of an entry that the scan gave, checked to be what it saw. */
    byte[] stored(FozEntry entry);
}
