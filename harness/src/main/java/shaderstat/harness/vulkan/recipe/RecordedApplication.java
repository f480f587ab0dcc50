package shaderstat.harness.vulkan.recipe;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.corpus.job.RecordedPipeline;
import shaderstat.harness.vulkan.device.Application;

/** Reads the application info and the device features under which an archive was recorded. */
final class RecordedApplication {
    private static final int VULKAN_1_0 = 1 << 22;
    private static final int VKD3D_2_14_1 = 2 << 22 | 14 << 12 | 1;
    private static final int DXVK_3 = 3 << 22;

    private RecordedApplication() {}

    static Application of(RecordedPipeline pipeline) {
        Optional<byte[]> json = pipeline.applicationInfo();
        Map<?, ?> root = json.isPresent() ? Trees.parse(json.get()) : Map.of();
        Map<?, ?> info = part(root, "applicationInfo");
        String engine = text(info, "engineName");
        int engineVersion = number(info, "engineVersion");

        Map<String, Boolean> features = new HashMap<>();
        Map<?, ?> recorded = part(root, "physicalDeviceFeatures");
        addFeatures(recorded, features);
        for (Map<?, ?> struct : Trees.maps(recorded, "pNext")) {
            addFeatures(struct, features);
        }
        if (!recorded.isEmpty()) {
            addImplied(engine, engineVersion, features);
        }
        Set<String> on = new TreeSet<>();
        for (Map.Entry<String, Boolean> feature : features.entrySet()) {
            if (feature.getValue()) {
                on.add(feature.getKey());
            }
        }
        int apiVersion = info.isEmpty() ? Application.DEFAULT.apiVersion() : number(info, "apiVersion");
        return new Application(
                text(info, "applicationName"),
                number(info, "applicationVersion"),
                engine,
                engineVersion,
                Math.max(apiVersion, VULKAN_1_0),
                on,
                Set.of());
    }

    private static void addFeatures(Map<?, ?> struct, Map<String, Boolean> features) {
        for (Map.Entry<?, ?> member : struct.entrySet()) {
            if (member.getValue() instanceof Number value && !member.getKey().equals("sType")) {
                String name = member.getKey().toString();
                features.put(name, value.intValue() != 0 || features.getOrDefault(name, false));
            }
        }
    }

    /**
     * The Direct3D layers used some features before Fossilize recorded them. A replay assumes them where an archive is
     * silent, and so do we.
     */
    private static void addImplied(String engine, int version, Map<String, Boolean> features) {
        boolean vkd3d = engine.equals("vkd3d");
        if (!vkd3d && !engine.equals("DXVK")) {
            return;
        }
        boolean robust = features.getOrDefault("robustBufferAccess", false);
        features.putIfAbsent("robustBufferAccess2", robust);
        features.putIfAbsent("robustImageAccess2", robust);
        features.putIfAbsent("nullDescriptor", true);
        features.putIfAbsent("pipelineFragmentShadingRate", vkd3d);
        features.putIfAbsent("primitiveFragmentShadingRate", vkd3d);
        features.putIfAbsent("attachmentFragmentShadingRate", vkd3d);
        features.putIfAbsent("maintenance8", version >= (vkd3d ? VKD3D_2_14_1 : DXVK_3));
    }

    private static Map<?, ?> part(Map<?, ?> root, String key) {
        return root.containsKey(key) ? Trees.map(root.get(key), key) : Map.of();
    }

    private static String text(Map<?, ?> info, String key) {
        return info.containsKey(key) ? Trees.string(info.get(key), key) : "";
    }

    private static int number(Map<?, ?> info, String key) {
        return info.containsKey(key) ? Trees.integer(info.get(key), key) : 0;
    }
}
