package shaderstat.stats.importer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names an app after its archive as fossil-db does: {@code fossils/x/bloom.f93c.1.foz} becomes {@code bloom}. */
final class ArchiveNames {
    private ArchiveNames() {}

    /** Drops each file's suffixes for as long as it stays distinct, and then the folder that all are in. */
    static Map<String, String> shorten(Set<String> paths) {
        List<String> originals = new ArrayList<>(paths);
        String[] names = new String[originals.size()];
        for (int i = 0; i < names.length; i++) {
            names[i] = originals.get(i).replace('\\', '/');
        }
        boolean changed = true;
        while (changed) {
            changed = dropSuffixes(names);
        }
        int folder = commonFolder(List.of(names)).length();
        Map<String, String> shortened = new HashMap<>();
        for (int i = 0; i < names.length; i++) {
            shortened.put(originals.get(i), names[i].substring(folder));
        }
        return shortened;
    }

    private static boolean dropSuffixes(String[] names) {
        Map<String, Integer> claims = new HashMap<>();
        for (String name : names) {
            claims.put(stem(name), claims.getOrDefault(stem(name), 0) + 1);
        }
        Set<String> taken = Set.copyOf(List.of(names));
        boolean changed = false;
        for (int i = 0; i < names.length; i++) {
            String stem = stem(names[i]);
            if (claims.getOrDefault(stem, 0) == 1 && !taken.contains(stem)) {
                names[i] = stem;
                changed = true;
            }
        }
        return changed;
    }

    private static String stem(String path) {
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
    }

    /** With its closing slash, or empty. */
    static String commonFolder(List<String> paths) {
        String folder = paths.isEmpty() ? "" : paths.get(0);
        folder = folder.substring(0, folder.lastIndexOf('/') + 1);
        for (String path : paths) {
            while (!path.startsWith(folder)) {
                folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
            }
        }
        return folder;
    }
}
