package shaderstat.reports.dashboard;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import shaderstat.reports.Estimates;
import shaderstat.reports.trend.ChangedShaders;
import shaderstat.reports.trend.ShaderHistory;

/**
 * What the page of shaders knows of a track: every shader's name, and where its changes are. Lists are by shader.
 *
 * @param changes for each night, the {@linkplain SiteAddresses#changes start of its files' names}
 * @param entries {@link ShaderHistory#entries}
 * @param formerly earlier names, by which a shader is still found
 */
record ShaderIndex(
        NightAxis nights,
        String note,
        List<String> changes,
        int partSize,
        List<String> names,
        List<int[]> entries,
        Map<String, Integer> formerly,
        List<Integer> failing,
        List<Integer> removed) {

    static ShaderIndex of(PageScope whole) {
        List<ShaderHistory> shaders = whole.source().history().shaders();
        Map<String, Integer> formerly = new TreeMap<>();
        List<Integer> failing = new ArrayList<>();
        List<Integer> removed = new ArrayList<>();
        for (int i = 0; i < shaders.size(); i++) {
            for (ChangedShaders.Identity former : shaders.get(i).formerly()) {
                formerly.put(former.fullName(), i);
            }
            if (shaders.get(i).isFailing()) {
                failing.add(i);
            } else if (!shaders.get(i).isPresent()) {
                removed.add(i);
            }
        }
        Track track = whole.track();
        return new ShaderIndex(
                NightAxis.of(whole, NightAxis.spansDays(track), ""),
                Estimates.in(track.newest().info()) ? Estimates.NOTE : "",
                IntStream.rangeClosed(0, whole.newest())
                        .mapToObj(night -> SiteAddresses.changes(track, night))
                        .toList(),
                ChangedShaders.PART_SIZE,
                shaders.stream().map(shader -> shader.identity().fullName()).toList(),
                shaders.stream().map(ShaderHistory::entries).toList(),
                formerly,
                failing,
                removed);
    }
}
