package shaderstat.harness.registry;

import java.util.List;
import shaderstat.stats.InputException;

/** The back ends by name. */
public final class Backends {
    private static final List<BackendType> ALL = List.of(new BuiltinType(), new VulkanType());

    private Backends() {}

    public static BackendType named(String name) {
        for (BackendType type : ALL) {
            if (type.name().equalsIgnoreCase(name)) {
                return type;
            }
        }
        throw new InputException(
                "unknown back end '" + name + "'",
                name,
                ALL.stream().map(BackendType::name).toList());
    }
}
