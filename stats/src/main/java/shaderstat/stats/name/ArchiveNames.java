package shaderstat.stats.name;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names archives as apps the way that fossil-db's reports do, so that a run matches a replay's statistics file. */
public final class ArchiveNames {
    private ArchiveNames() {}

    /** For each archive, its name without the folder that all share and the dot-suffixes that tell none apart. */
    public static List<String> apps(List<String> archives) {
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
        String common = PathNames.commonFolder(apps);
        for (int i = 0; i < apps.size(); i++) {
            apps.set(i, apps.get(i).substring(common.length()));
        }
        return apps;
    }

    /** The app of each archive's path, which a replay on Windows writes with backslashes. */
    public static Map<String, String> appsByPath(Set<String> paths) {
        List<String> apps =
                apps(paths.stream().map(path -> path.replace('\\', '/')).toList());
        Map<String, String> byPath = new HashMap<>();
        for (String path : paths) {
            byPath.put(path, apps.get(byPath.size()));
        }
        return byPath;
    }

    private static String stem(String name) {
        int dot = name.lastIndexOf('.');
        return dot > name.lastIndexOf('/') + 1 ? name.substring(0, dot) : name;
    }
}
