package shaderstat.reports.gate;

/** A pattern for names, in which {@code *} stands for any text, slashes included, and all else for itself. */
final class Glob {
    private final String[] parts;

    Glob(String pattern) {
        parts = pattern.split("\\*", -1);
    }

    boolean matches(String name) {
        if (parts.length == 1) {
            return name.equals(parts[0]);
        }
        if (!name.startsWith(parts[0])) {
            return false;
        }
        int at = parts[0].length();
        for (int i = 1; i < parts.length - 1; i++) {
            int found = name.indexOf(parts[i], at);
            if (found < 0) {
                return false;
            }
            at = found + parts[i].length();
        }
        String last = parts[parts.length - 1];
        return name.length() - at >= last.length() && name.endsWith(last);
    }
}
