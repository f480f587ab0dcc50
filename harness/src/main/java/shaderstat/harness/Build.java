package shaderstat.harness;

import java.util.Objects;

/** Says which build of shaderstat this is. */
public final class Build {
    private Build() {}

    public static String version() {
        return Objects.requireNonNullElse(Build.class.getPackage().getImplementationVersion(), "unpackaged");
    }
}
