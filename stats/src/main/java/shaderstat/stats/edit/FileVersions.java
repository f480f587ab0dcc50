package shaderstat.stats.edit;

import java.util.Map;

/** The files of a corpus in two states, by their names below its root. What is absent or not known is empty. */
public interface FileVersions {
    String before(String file);

    String after(String file);

    /** The renames that git knows of: the name after, by the name before. */
    Map<String, String> renames();
}
