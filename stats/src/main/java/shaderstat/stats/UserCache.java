package shaderstat.stats;

import java.nio.file.Path;

/** Where shaderstat keeps what it can make again. */
public final class UserCache {
    private UserCache() {}

    public static Path folder() {
        String configured = System.getenv("XDG_CACHE_HOME");
        Path caches = configured == null || configured.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache")
                : Path.of(configured);
        return caches.resolve("shaderstat");
    }
}
