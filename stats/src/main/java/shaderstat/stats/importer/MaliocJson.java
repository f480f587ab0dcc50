package shaderstat.stats.importer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.Reader;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import shaderstat.stats.RunInfo;
import shaderstat.stats.RunTable;
import shaderstat.stats.Stages;
import shaderstat.stats.Status;
import shaderstat.stats.TableBuilder;
import shaderstat.stats.chip.Chips;

/** Reads what Arm's Mali Offline Compiler prints with {@code --format json}: one report, or several end to end. */
final class MaliocJson {
    static final String BACKEND = "malioc";

    /** Our names for its pipelines, and for the properties of a variant. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            Map.entry("arithmetic", "Arithmetic"),
            Map.entry("arith_total", "Arithmetic"),
            Map.entry("arith_fma", "FMA"),
            Map.entry("arith_cvt", "CVT"),
            Map.entry("arith_sfu", "SFU"),
            Map.entry("work_registers_used", "WorkRegisters"),
            Map.entry("uniform_registers_used", "Uniforms"),
            Map.entry("thread_occupancy", "ThreadOccupancy"),
            Map.entry("stack_spill_bytes", "SpillSize"),
            Map.entry("stack_size", "Scratch"),
            Map.entry("shared_storage_size", "SharedSize"));

    /** A path's figure is that of its busiest pipeline, since they work side by side. */
    private static final Map<String, String> PATHS = Map.of(
            "total_cycles", "Cycles", "shortest_path_cycles", "ShortestPath", "longest_path_cycles", "LongestPath");

    private final Source source;
    private final TableBuilder table = new TableBuilder();
    private final Set<String> cores = new TreeSet<>();
    private final Set<String> drivers = new TreeSet<>();

    MaliocJson(Source source) {
        this.source = source;
    }

    static boolean isJson(String head) {
        String start = head.stripLeading();
        // A CSV's first name or a log's first path may begin with a bracket too.
        return (start.startsWith("{") || start.startsWith("[")) && start.matches("(?s)\\[?\\s*\\{\\s*[\"}].*");
    }

    RunTable read(Reader in) throws IOException {
        try (MappingIterator<JsonNode> reports =
                new ObjectMapper().readerFor(JsonNode.class).readValues(in)) {
            while (reports.hasNextValue()) {
                JsonNode shaders = reports.nextValue().path("shaders");
                if (!shaders.isArray()) {
                    throw source.error(
                            reports.getCurrentLocation().getLineNr(),
                            "JSON that is not malioc's: it has no list of shaders");
                }
                shaders.forEach(this::addShader);
            }
        } catch (JsonProcessingException e) {
            long line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw source.error(line, "not whole JSON; make it with malioc --format json");
        }
        if (cores.size() > 1) {
            throw source.error("holds reports for " + String.join(" and ", cores) + "; make a file for each GPU");
        }
        if (table.size() == 0) {
            throw source.error("holds no shader");
        }
        return table.build((name, first, second) -> source.error("holds two reports of " + Source.quote(name)));
    }

    /** The GPU and the driver of what was read. */
    RunInfo.Compiler compiler() {
        String gpu = Chips.recordedName(String.join("", cores).toLowerCase(Locale.ROOT));
        return new RunInfo.Compiler(BACKEND, gpu, "", "", "", String.join(", ", drivers), Map.of(), Map.of());
    }

    private void addShader(JsonNode shader) {
        String file = Source.requireDecoded(shader.path("filename").asText())
                .replace('\\', '/')
                .replaceFirst("^(\\./)+", "");
        if (file.isEmpty()) {
            throw source.error("a shader in it has no filename");
        }
        int slash = file.lastIndexOf('/');
        String app = slash <= 0 ? "." : file.substring(0, slash);
        String name = file.substring(slash + 1);
        String stage = Stages.shortName(shader.path("shader").path("type").asText());
        if (shader.path("variants").isEmpty()) {
            table.row(app, name, stage)
                    .status(Status.INVALID, shader.path("errors").path(0).asText("malioc gave no figures"));
            return;
        }
        cores.add(shader.path("hardware").path("core").asText());
        drivers.add(shader.path("driver").asText());
        for (JsonNode variant : shader.path("variants")) {
            // A vertex shader is compiled twice, for its position and for its varyings.
            String part = variant.path("name").asText("main").toLowerCase(Locale.ROOT);
            table.row(app, name, part.equals("main") ? stage : stage + "_" + part);
            addCycles(variant.path("performance"));
            variant.path("properties")
                    .forEach(property -> set(property.path("name").asText(), property.path("value")));
        }
    }

    private void addCycles(JsonNode performance) {
        JsonNode pipelines = performance.path("pipelines");
        for (int i = 0; i < pipelines.size(); i++) {
            set(
                    pipelines.path(i).asText(),
                    performance.path("total_cycles").path("cycle_count").path(i));
        }
        // The longest path is null where a loop's length is not known.
        PATHS.forEach((path, name) -> performance
                .path(path)
                .path("cycle_count")
                .valueStream()
                .filter(MaliocJson::isFigure)
                .max(Comparator.comparingDouble(JsonNode::asDouble))
                .ifPresent(busiest -> set(name, busiest)));
    }

    private static boolean isFigure(JsonNode value) {
        return !value.isBoolean() && Double.isFinite(value.asDouble(Double.NaN));
    }

    private void set(String name, JsonNode value) {
        if (isFigure(value)) {
            table.set(table.column(source.catalogue().statistic(NAMES.getOrDefault(name, name))), value.asDouble());
        }
    }
}
