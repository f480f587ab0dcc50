package shaderstat.harness.vulkan.child;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import shaderstat.corpus.process.Protocol;
import shaderstat.corpus.process.Wire;
import shaderstat.harness.driver.DeviceReport;
import shaderstat.harness.driver.DriverExecutable;
import shaderstat.harness.vulkan.device.Application;
import shaderstat.harness.vulkan.recipe.ObjectKind;
import shaderstat.harness.vulkan.recipe.Recipe;

/** Recipes go down to a driver's process, and replies come back. */
public final class VulkanProtocol implements Protocol<Recipe, Reply> {
    private static final int READY = 0;
    private static final int COMPILED = 1;
    private static final int UNSUPPORTED = 2;
    private static final int REFUSED = 3;

    @Override
    public void putRequest(Wire wire, Recipe recipe) {
        Application application = recipe.application();
        wire.putString(application.name());
        wire.putInt(application.version());
        wire.putString(application.engine());
        wire.putInt(application.engineVersion());
        wire.putInt(application.apiVersion());
        wire.putStrings(application.features());
        wire.putStrings(application.declined());
        wire.putInt(recipe.needs().size());
        for (Recipe.Need need : recipe.needs()) {
            wire.putString(need.what());
            wire.putStrings(need.alternatives());
        }
        wire.putInt(recipe.steps().size());
        for (Recipe.Step step : recipe.steps()) {
            wire.putString(step.kind().name());
            wire.putBytes(step.memory());
            wire.putInts(step.pointers());
            wire.putInts(step.handles());
        }
        wire.putString(recipe.listings().name());
    }

    @Override
    public Recipe getRequest(Wire wire) {
        Application application = new Application(
                wire.getString(),
                wire.getInt(),
                wire.getString(),
                wire.getInt(),
                wire.getInt(),
                new TreeSet<>(wire.getStrings()),
                new TreeSet<>(wire.getStrings()));
        List<Recipe.Need> needs = new ArrayList<>();
        for (int left = wire.getInt(); left > 0; left--) {
            needs.add(new Recipe.Need(wire.getString(), wire.getStrings()));
        }
        List<Recipe.Step> steps = new ArrayList<>();
        for (int left = wire.getInt(); left > 0; left--) {
            ObjectKind kind = ObjectKind.valueOf(wire.getString());
            steps.add(new Recipe.Step(kind, wire.getBytes(), wire.getInts(), wire.getInts()));
        }
        return new Recipe(application, needs, steps, Recipe.Listings.valueOf(wire.getString()));
    }

    @Override
    public void putReply(Wire wire, Reply reply) {
        if (reply instanceof Reply.Ready ready) {
            wire.putInt(READY);
            ready.device().write(wire);
        } else if (reply instanceof Reply.Compiled compiled) {
            wire.putInt(COMPILED);
            wire.putInt(compiled.executables().size());
            for (DriverExecutable executable : compiled.executables()) {
                put(wire, executable);
            }
        } else if (reply instanceof Reply.Unsupported unsupported) {
            wire.putInt(UNSUPPORTED);
            wire.putString(unsupported.reason());
        } else if (reply instanceof Reply.Refused refused) {
            wire.putInt(REFUSED);
            wire.putString(refused.reason());
        }
    }

    @Override
    public Reply getReply(Wire wire) {
        return switch (wire.getInt()) {
            case READY -> new Reply.Ready(DeviceReport.read(wire));
            case COMPILED -> new Reply.Compiled(getExecutables(wire));
            case UNSUPPORTED -> new Reply.Unsupported(wire.getString());
            case REFUSED -> new Reply.Refused(wire.getString());
            default -> throw new IllegalStateException("the driver's process sent a damaged reply");
        };
    }

    private static void put(Wire wire, DriverExecutable executable) {
        wire.putString(executable.name());
        wire.putInt(executable.stages());
        wire.putInt(executable.statistics().size());
        for (Map.Entry<String, Number> statistic : executable.statistics().entrySet()) {
            Number value = statistic.getValue();
            wire.putString(statistic.getKey());
            wire.putInt(value instanceof Double ? 1 : 0);
            wire.putLong(value instanceof Double real ? Double.doubleToRawLongBits(real) : value.longValue());
        }
        wire.putInt(executable.listings().size());
        for (Map.Entry<String, String> listing : executable.listings().entrySet()) {
            wire.putString(listing.getKey());
            wire.putString(listing.getValue());
        }
    }

    private static List<DriverExecutable> getExecutables(Wire wire) {
        List<DriverExecutable> executables = new ArrayList<>();
        for (int count = wire.getInt(); count > 0; count--) {
            String name = wire.getString();
            int stages = wire.getInt();
            Map<String, Number> statistics = new LinkedHashMap<>();
            for (int left = wire.getInt(); left > 0; left--) {
                String statistic = wire.getString();
                if (wire.getInt() != 0) {
                    statistics.put(statistic, Double.longBitsToDouble(wire.getLong()));
                } else {
                    statistics.put(statistic, wire.getLong());
                }
            }
            Map<String, String> listings = new LinkedHashMap<>();
            for (int left = wire.getInt(); left > 0; left--) {
                listings.put(wire.getString(), wire.getString());
            }
            executables.add(new DriverExecutable(name, stages, statistics, listings));
        }
        return executables;
    }
}
