package shaderstat.reports.trend;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import shaderstat.reports.diff.Change;
import shaderstat.reports.trend.ChangedShaders.Identity;

/** A track's shaders, apps and totals through its nights, built up by {@link #add}ing each night's changes in turn. */
public final class History {
    /** The least step for the worse, as a percentage, that is a regression of a single shader. */
    public static final double SHADER_PERCENT = 3;

    private static final String UNKNOWN_STAGE = "/unknown";
    /** An entry point, a permutation or a stage. */
    private static final Pattern BEYOND_FILE = Pattern.compile("[#@].*|/[^/]*$");

    private final int nights;
    private final List<TrackedStatistic> statistics = new ArrayList<>();
    private final List<ShaderHistory> shaders = new ArrayList<>();
    private final Map<String, Map<String, ShaderHistory>> byAppAndName = new HashMap<>();
    private final SortedMap<String, ShaderGroup> apps = new TreeMap<>();
    private final ShaderGroup total;
    private final List<SortedSet<Integer>> returnsFrom = new ArrayList<>();
    private final SortedMap<Integer, String> emptyNights = new TreeMap<>();
    private final Set<Identity> compiledFiles = new HashSet<>();
    private int night;

    public History(int nights) {
        this.nights = nights;
        this.total = new ShaderGroup(null, 0, nights);
    }

    public void add(List<ChangedShaders> parts) {
        returnsFrom.add(new TreeSet<>());
        int entry = 0;
        for (ChangedShaders part : parts) {
            int[] places = part.statistics().stream().mapToInt(this::place).toArray();
            double[][] columns = part.values().toArray(new double[0][]);
            for (int row = 0; row < part.names().size(); row++) {
                double[] values = new double[statistics.size()];
                Arrays.fill(values, Double.NaN);
                for (int i = 0; i < places.length; i++) {
                    values[places[i]] = columns[i][row];
                }
                apply(part, row, entry++, values);
            }
        }
        if (total.tonight().failing == total.tonight().shaders) {
            emptyNights.put(night, FailingShaders.commonestTrouble(shaders));
        }
        total.endNight();
        apps.values().forEach(ShaderGroup::endNight);
        night++;
    }

    private int place(TrackedStatistic statistic) {
        for (int i = 0; i < statistics.size(); i++) {
            if (statistics.get(i).key().equals(statistic.key())) {
                return i;
            }
        }
        statistics.add(statistic);
        total.track(statistics);
        apps.values().forEach(app -> app.track(statistics));
        return statistics.size() - 1;
    }

    private void apply(ChangedShaders part, int row, int entry, double[] values) {
        Identity identity = new Identity(part.apps().get(row), part.names().get(row));
        Identity former = part.formerly().getOrDefault(row, identity);
        boolean renamed = part.formerly().containsKey(row);
        String state = part.states().get(row);
        ShaderHistory shader = find(former);
        ShaderGroup app = app(identity.app());
        if (shader.isPresent()) {
            total.remove(shader);
            (renamed ? app(former.app()) : app).remove(shader);
        }
        // A shader that is listed under its old name, and compiles as it did, has other code if no other figures.
        boolean affected = followSteps(shader, values) || (!renamed && shader.compiles() && state.isEmpty());
        for (ShaderGroup group : List.of(total, app)) {
            group.tonight().affected += affected ? 1 : 0;
            if (state.equals(ChangedShaders.REMOVED)) {
                group.tonight().removed++;
            } else {
                group.add(shader, state.isEmpty(), values);
            }
        }
        shader.update(night, entry, state, values);
        if (renamed) {
            named(former.app()).remove(former.name());
            named(identity.app()).put(identity.name(), shader);
            shader.rename(night, identity);
        }
    }

    /** Returns whether any figure moved. */
    private boolean followSteps(ShaderHistory shader, double[] values) {
        boolean moved = false;
        for (int i = 0; i < values.length; i++) {
            double delta = values[i] - shader.lastKnown(i);
            if (delta != 0 && !Double.isNaN(delta)) {
                moved = true;
                int from = shader.lastMeasured(i, night);
                if (from < night - 1) {
                    returnsFrom.get(night).add(from);
                }
                Change change = new Change(shader.lastKnown(i), values[i]);
                double worsening = statistics.get(i).worsening(delta);
                shader.setOpenSteps(
                        i,
                        values.length,
                        OpenStep.after(shader.openSteps(i), from, night, change, worsening, SHADER_PERCENT));
            }
        }
        return moved;
    }

    private Map<String, ShaderHistory> named(String app) {
        return byAppAndName.computeIfAbsent(app, unused -> new HashMap<>());
    }

    private ShaderHistory find(Identity identity) {
        return named(identity.app()).computeIfAbsent(identity.name(), unused -> {
            ShaderHistory shader = new ShaderHistory(identity);
            shaders.add(shader);
            return shader;
        });
    }

    /** Whether it, or its file, has ever compiled. A file that cannot be read has no stages, and so another name. */
    boolean everCompiled(ShaderHistory shader) {
        String name = shader.identity().name();
        if (shader.everCompiled() || !name.endsWith(UNKNOWN_STAGE)) {
            return shader.everCompiled();
        }
        return compiledFiles().contains(new Identity(shader.identity().app(), fileOf(name)));
    }

    private Set<Identity> compiledFiles() {
        if (compiledFiles.isEmpty()) {
            shaders.stream()
                    .filter(ShaderHistory::everCompiled)
                    .forEach(each -> compiledFiles.add(new Identity(
                            each.identity().app(), fileOf(each.identity().name()))));
        }
        return compiledFiles;
    }

    private static String fileOf(String name) {
        return BEYOND_FILE.matcher(name).replaceFirst("");
    }

    private ShaderGroup app(String name) {
        return apps.computeIfAbsent(name, unused -> {
            ShaderGroup app = new ShaderGroup(name, night, nights);
            app.track(statistics);
            return app;
        });
    }

    /** The number of the newest night, counted from 0. */
    public int newest() {
        return nights - 1;
    }

    public List<TrackedStatistic> statistics() {
        return statistics;
    }

    public ShaderGroup total() {
        return total;
    }

    /** Every app that any night had, by name. */
    public Collection<ShaderGroup> apps() {
        return apps.values();
    }

    /** Every shader that any night had. */
    public List<ShaderHistory> shaders() {
        return shaders;
    }

    /** The nights on which the shaders that came back changed on this night had last been measured. */
    public SortedSet<Integer> returnsFrom(int returned) {
        return returnsFrom.get(returned);
    }

    /** The nights on which nothing compiled, each with its commonest reason. */
    public SortedMap<Integer, String> emptyNights() {
        return emptyNights;
    }
}
