package shaderstat.stats.name;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes apart and joins the names of files below a root, which unlike paths mean the same on every host. */
public final class PathNames {
    private PathNames() {}

    /** The folder of a name with its final slash; empty at the root. */
    public static String folderOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    /** The deepest folder that holds all of the names. */
    public static String commonFolder(List<String> names) {
        String common = names.isEmpty() ? "" : folderOf(names.get(0));
        for (String name : names) {
            while (!name.startsWith(common)) {
                common = folderOf(common.substring(0, common.length() - 1));
            }
        }
        return common;
    }

    public static String fileNameOf(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** The file's name up to its first dot. */
    public static String stemOf(String name) {
        String file = fileNameOf(name);
        int dot = file.indexOf('.');
        return dot < 0 ? file : file.substring(0, dot);
    }

    /** The name of a path written inside {@code folder}, or null if it is absolute or climbs out of the root. */
    public static @Nullable String resolve(String folder, String written) {
        String path = written.replace('\\', '/');
        if (path.startsWith("/") || path.startsWith(":/", 1)) {
            return null;
        }
        List<String> parts = new ArrayList<>();
        for (String part : (folder + path).split("/", -1)) {
            if (part.equals("..")) {
                if (parts.isEmpty()) {
                    return null;
                }
                parts.remove(parts.size() - 1);
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return String.join("/", parts);
    }
}
