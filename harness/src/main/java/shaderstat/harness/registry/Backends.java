package shaderstat.harness.registry;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import shaderstat.harness.backend.Backend;
import shaderstat.harness.backend.MixedBackend;
import shaderstat.harness.driver.DriverOptions;
import shaderstat.harness.vulkan.VulkanApi;
import shaderstat.stats.InputException;

/** The back ends by name. */
public final class Backends {
    private static final List<BackendType> ALL = List.of(new BuiltinType(), new VulkanType(), new OpenGlType());

    private Backends() {}

    /**
     * Opens the back end of this name. If that is only a default, and the built-in compiler, then a chip that it has no
     * model of goes to a real driver.
     */
    public static Backend open(String name, boolean isDefault, BackendRequest request) {
        BackendType type = named(name);
        List<String> unmodelled = isDefault && type instanceof BuiltinType
                ? request.gpus().stream().filter(BuiltinType::lacksModel).toList()
                : List.of();
        if (unmodelled.isEmpty()) {
            return type.open(request);
        }
        BackendType drivers = named(VulkanApi.BACKEND);
        if (unmodelled.equals(request.gpus())) {
            return drivers.open(request);
        }
        List<String> modelled =
                request.gpus().stream().filter(gpu -> !unmodelled.contains(gpu)).toList();
        Backend models = type.open(request.on(modelled, new DriverOptions()));
        Backend real = drivers.open(request.on(unmodelled, request.driver()));
        List<Backend> owners = new ArrayList<>();
        for (String gpu : request.gpus()) {
            owners.addAll(Collections.nCopies(request.sides().size(), modelled.contains(gpu) ? models : real));
        }
        return new MixedBackend(owners);
    }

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
