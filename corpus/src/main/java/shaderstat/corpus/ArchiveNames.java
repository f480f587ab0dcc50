package shaderstat.corpus;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shaderstat.corpus.tree.Names;

/** Names archives as apps the way that fossil-db's reports do, so that a run matches a replay's statistics file. */
final class ArchiveNames {
    private ArchiveNames() {}

    /** For each archive, its name without the folder that all share and the dot-suffixes that tell none apart. */
    static List<String> apps(List<String> archives) {
        List<String> apps = new ArrayList<>(archives);
        boolean shortened = true;
        while (shortened) {
            shortened = false;
            Map<String, Integer> claims = new HashMap<>();
            for (String app : apps) {
                claims.put(stem(app), claims.getOrDefault(stem(app), 0) + 1);
            }
            Set<String> taken = new HashSet<>(apps);
            for (int i = 0; i < apps.size(); i++) {
                String stem = stem(apps.get(i));
                if (claims.getOrDefault(stem, 0) == 1 && !taken.contains(stem)) {
                    apps.set(i, stem);
                    shortened = true;
                }
            }
        }
        String common = Names.commonFolder(apps);
        for (int i = 0; i < apps.size(); i++) {
            apps.set(i, apps.get(i).substring(common.length()));
        }
        return apps;
    }

    private static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') + 1 ? name.substring(0, dot) : name;
    }
}
