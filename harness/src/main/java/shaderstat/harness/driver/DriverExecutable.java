package shaderstat.harness.driver;

import java.util.Map;

/**
 * One program that the driver made of a pipeline.
 *
 * @param name the driver's own, such as {@code Vertex + Geometry Shader}
 * @param stages the {@code VkShaderStageFlags} that went into it
 * @param statistics each a Long or a Double, by the driver's names and in its order
 * @param listings IR and assembly by the driver's names, if the recipe asked for them
 * @param note a remark to keep with its row
 */
public record DriverExecutable(
        String name, int stages, Map<String, Number> statistics, Map<String, String> listings, String note) {
    public DriverExecutable(String name, int stages, Map<String, Number> statistics, Map<String, String> listings) {
        this(name, stages, statistics, listings, "");
    }
}
