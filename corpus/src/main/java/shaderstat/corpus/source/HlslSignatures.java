package shaderstat.corpus.source;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import shaderstat.ir.Stage;

/** Tells HLSL's entry points and stages by their semantics, where neither an attribute nor a name does. */
public final class HlslSignatures {
    /** Attributes, result type, name, parameters and the result's semantic. */
    private static final Pattern DEFINITION = Pattern.compile("(?m)^[ \\t]*+((?:\\[[^\\[\\]]*+\\]\\s*+){0,12}+)"
            + "(?!else\\b)(\\w++)\\s++(\\w++)\\s*+\\(([^(){};]*+)\\)\\s*+(?::\\s*+(\\w++)\\s*+)?\\{");

    /** An effect's {@code compile vs_5_0 VSBasic()} is none. */
    private static final Pattern CALL = Pattern.compile("(?:[=(,;{+*-]|\\breturn)\\s*+(\\w++)(?=\\s*+\\(\\s*+[^\\s)])");

    private static final Pattern STRUCT = Pattern.compile("\\bstruct\\s++(\\w++)\\s*+\\{([^}]*+)");

    private static final Pattern STAGE_IN_NAME =
            Pattern.compile("^[VPCGHD]S|[VPCGHD]S$|^[vpcghdf]s_|_[vpcghdf]s$|(?i:vertex|pixel|fragment|main)");

    /** Narrower, since beside a known entry point most functions with a stage in their names are its helpers. */
    private static final Pattern ENTRY_NAME =
            Pattern.compile("^[VPCGHD]S[A-Z_]|[a-z0-9_][VPCGHD]S$|^[vpcghdf]s_|_[vpcghdf]s$");

    /** What a function's attributes or parameters say, the most telling first. */
    private static final List<Map.Entry<Pattern, Stage>> SIGNS = List.of(
            sign("maxvertexcount", Stage.GS),
            sign("outputcontrolpoints", Stage.TCS),
            sign("SV_DomainLocation", Stage.TES),
            sign("SV_(?:DispatchThreadID|Group(?:ThreadID|ID|Index))", Stage.CS),
            sign("SV_(?:Target|Depth)", Stage.FS),
            sign("SV_VertexID", Stage.VS));

    /** What its result says. */
    private static final List<Map.Entry<Pattern, Stage>> RESULT_SIGNS =
            List.of(sign("SV_(?:Target|Depth)", Stage.FS), sign("SV_Position", Stage.VS));

    private final String own;
    private final String all;
    private final Map<String, String> structs;

    /** The first text is the source's own, and the others are its includes. */
    public HlslSignatures(List<SourceText> texts) {
        own = texts.get(0).code();
        all = texts.stream().map(SourceText::code).collect(Collectors.joining("\n"));
        structs = STRUCT.matcher(all)
                .results()
                .collect(Collectors.toMap(struct -> struct.group(1), struct -> struct.group(2), String::concat));
    }

    private static Map.Entry<Pattern, Stage> sign(String regex, Stage stage) {
        return Map.entry(Pattern.compile(regex, Pattern.CASE_INSENSITIVE), stage);
    }

    public Optional<Stage> stageOf(String function) {
        for (Matcher definition = DEFINITION.matcher(all); definition.find(); ) {
            if (definition.group(3).equals(function)) {
                return stage(definition);
            }
        }
        return Optional.empty();
    }

    /** The source's own functions that nothing calls, and that are named like {@code VSBasic} or return a semantic. */
    public Map<String, Optional<Stage>> uncalledEntryPoints() {
        Set<String> called =
                CALL.matcher(own).results().map(call -> call.group(1)).collect(Collectors.toSet());
        Map<String, Optional<Stage>> entries = new LinkedHashMap<>();
        for (Matcher definition = DEFINITION.matcher(own); definition.find(); ) {
            String name = definition.group(3);
            if ((STAGE_IN_NAME.matcher(name).find() || definition.group(5) != null) && !called.contains(name)) {
                stage(definition).ifPresent(stage -> entries.put(name, Optional.of(stage)));
            }
        }
        return entries;
    }

    /**
     * The entry points that a source has beside those {@code known}, such as {@code PSShadow} beside {@code PSMain}:
     * its functions that are named after a stage or return a semantic, and that nothing else mentions.
     */
    public static Map<String, Optional<Stage>> furtherEntryPoints(List<SourceText> texts, Set<String> known) {
        List<String> names = DEFINITION
                .matcher(texts.get(0).code())
                .results()
                .filter(definition -> definition.group(5) != null
                        || ENTRY_NAME.matcher(definition.group(3)).find())
                .map(definition -> definition.group(3))
                .filter(name -> !known.contains(name))
                .toList();
        if (names.isEmpty()) {
            return Map.of();
        }
        HlslSignatures signatures = new HlslSignatures(texts);
        Map<String, Optional<Stage>> entries = new LinkedHashMap<>();
        for (String name : names) {
            if (Pattern.compile("\\b" + name + "\\b")
                            .matcher(signatures.all)
                            .results()
                            .count()
                    == 1) {
                signatures.stageOf(name).ifPresent(stage -> entries.put(name, Optional.of(stage)));
            }
        }
        return entries;
    }

    private Optional<Stage> stage(Matcher definition) {
        String result =
                definition.group(5) != null ? definition.group(5) : structs.getOrDefault(definition.group(2), "");
        return first(SIGNS, definition.group(1) + definition.group(4)).or(() -> first(RESULT_SIGNS, result));
    }

    private static Optional<Stage> first(List<Map.Entry<Pattern, Stage>> signs, String text) {
        return signs.stream()
                .filter(sign -> sign.getKey().matcher(text).find())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
