package shaderstat.corpus;

import java.util.ArrayList;
import java.util.List;
import shaderstat.stats.name.Glob;

/** The files that the include and exclude globs let through. */
final class FileSelection {
    private final List<Glob> include = new ArrayList<>();
    private final List<Glob> exclude = new ArrayList<>();
    private final List<Glob> unused;

    FileSelection(List<String> include, List<String> exclude) {
        for (String glob : include) {
            this.include.add(Glob.anywhere(glob));
        }
        for (String glob : exclude) {
            this.exclude.add(Glob.anywhere(glob));
        }
        unused = new ArrayList<>(this.include);
    }

    boolean takes(String name) {
        return includes(name) && !excludes(name);
    }

    /** Whether an include glob matches the name, or there is none. */
    private boolean includes(String name) {
        boolean found = include.isEmpty();
        for (Glob glob : include) {
            if (glob.matches(name)) {
                found = true;
                unused.remove(glob);
            }
        }
        return found;
    }

    boolean excludes(String name) {
        for (Glob glob : exclude) {
            if (glob.matches(name)) {
                return true;
            }
        }
        return false;
    }

    /** The include globs that have matched nothing so far, and so are probably mistyped. */
    List<Glob> unused() {
        return unused;
    }
}
