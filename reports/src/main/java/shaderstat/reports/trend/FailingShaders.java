package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Shaders that fail now, since the same night and for the same reason.
 *
 * @param trouble their status and reason
 * @param everCompiled false for those that were broken when they were added
 */
public record FailingShaders(int since, String trouble, boolean everCompiled, List<ShaderHistory> shaders) {

    /** The newest first, and of one night the largest. */
    public static List<FailingShaders> among(List<ShaderHistory> shaders, History history) {
        Map<FailingShaders, List<ShaderHistory>> groups = new LinkedHashMap<>();
        for (ShaderHistory shader : shaders) {
            if (shader.isFailing()) {
                var kind = new FailingShaders(
                        shader.failingSince(), shader.trouble(), history.everCompiled(shader), List.of());
                groups.computeIfAbsent(kind, unused -> new ArrayList<>()).add(shader);
            }
        }
        List<FailingShaders> all = new ArrayList<>();
        groups.forEach(
                (kind, members) -> all.add(new FailingShaders(kind.since, kind.trouble, kind.everCompiled, members)));
        all.sort(Comparator.comparingInt((FailingShaders group) -> -group.since)
                .thenComparingInt(group -> -group.shaders.size()));
        return all;
    }

    static String commonestTrouble(List<ShaderHistory> shaders) {
        return shaders.stream()
                .filter(ShaderHistory::isFailing)
                .collect(Collectors.groupingBy(ShaderHistory::trouble, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("the run has no shaders");
    }
}
