package shaderstat.corpus.loose;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import shaderstat.corpus.compiler.Compilers.Choice;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.loose.EntryPoint.Variant;
import shaderstat.corpus.manifest.Manifests;
import shaderstat.corpus.manifest.ShaderTable;
import shaderstat.corpus.source.EntryFunctions;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.HlslSignatures;
import shaderstat.corpus.source.Includes;
import shaderstat.corpus.source.Includes.Closure;
import shaderstat.corpus.source.Includes.SourceFile;
import shaderstat.corpus.source.Language;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.corpus.source.SourceCompile;
import shaderstat.corpus.source.SourceOptions;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.StageNames;
import shaderstat.ir.Stage;

/** The shaders of one source file: its language, its entry points, and a stage for each of their variants. */
final class SourceShaders {
    private final SourceFile source;
    private final FileKind kind;
    private final Choice choice;
    private final Includes includes;
    private final List<InputFile> manifests;

    /** Those that list shaders; what the others say is in {@link #options}. */
    private final List<ShaderTable> tables;

    private final SourceOptions options;
    private final Map<List<Object>, SourceProgram> programs = new HashMap<>();
    private final Map<List<Object>, SourceCode> compiles = new HashMap<>();

    // What read() finds.
    private Closure closure;
    private Language language = Language.UNKNOWN;
    private boolean whole;

    SourceShaders(SourceFile source, Choice choice, Manifests all, Includes includes) {
        this.source = source;
        this.kind = FileKind.of(source.name());
        this.choice = choice;
        this.includes = includes;
        manifests = all.files(source.name());
        tables = new ArrayList<>();
        SourceOptions merged = choice.options().then(all.options(source.name()));
        for (ShaderTable table : all.tables(source.name())) {
            if (table.permutations().isEmpty()) {
                merged = merged.then(table.options());
            } else {
                tables.add(table);
            }
        }
        options = merged;
        closure = new Closure(List.of(source), Map.of(), false);
    }

    /** The files read so far. */
    List<InputFile> files() {
        List<InputFile> files = new ArrayList<>();
        closure.files().forEach(file -> files.add(file.file()));
        files.addAll(manifests);
        return files;
    }

    /** False for a file that is only a header if another includes it, whatever its name says. */
    boolean isWhole() {
        return whole;
    }

    /** False for C#, F# and the like under an extension that shaders have too. */
    boolean isShaderSource() {
        return kind != FileKind.MAYBE_SOURCE || language != Language.UNKNOWN;
    }

    /** The stages by what follows the file's name in theirs. Those of a {@code .shader_test} are linked. */
    List<Map.Entry<String, List<JobStage>>> read() {
        SourceOptions first =
                tables.isEmpty() ? options : options.then(tables.get(0).options());
        closure = includes.closure(source, first, !choice.bundled());
        language = first.language().orElseGet(this::detectLanguage);
        programs.put(programKey(first), SourceProgram.of(language, first, closure));
        List<EntryPoint> entries = entryPoints();
        EntryPoint.checkNamed(entries, tables);
        boolean tagged = entries.size() > 1 && language != Language.GLSL;
        Map<String, List<JobStage>> linked = new LinkedHashMap<>();
        List<Map.Entry<String, List<JobStage>>> shaders = new ArrayList<>();
        for (EntryPoint entry : entries) {
            Variant previous = null;
            SourceCode code = null;
            for (Variant variant : entry.variants(tables)) {
                String suffix = (tagged ? "#" + entry.name() : "")
                        + variant.permutation().suffix();
                if (code == null || previous == null || !variant.sharesCodeWith(previous)) {
                    code = code(entry, variant);
                }
                previous = variant;
                JobStage stage =
                        new LooseStage(entry.stage(), entry.name(), code.share(), variant.permutation(), manifests);
                if (kind == FileKind.SHADER_TEST) {
                    linked.computeIfAbsent(suffix, key -> new ArrayList<>()).add(stage);
                } else {
                    shaders.add(Map.entry(suffix, List.of(stage)));
                }
            }
        }
        shaders.addAll(linked.entrySet());
        compiles.values().forEach(SourceCode::compileIfUnpredictable);
        return shaders;
    }

    private Language detectLanguage() {
        Language detected = Language.of(kind, closure.texts());
        return detected == Language.UNKNOWN && kind != FileKind.MAYBE_SOURCE ? choice.language() : detected;
    }

    private List<EntryPoint> entryPoints() {
        SourceText text = source.text();
        if (kind == FileKind.SHADER_TEST) {
            whole = true;
            return new ShaderTest(text.text())
                    .stages().stream()
                            .map(stage -> new EntryPoint(EntryFunctions.MAIN, stage))
                            .toList();
        }
        Optional<Stage> ofFile = options.stage().or(text::stagePragma).or(() -> StageNames.ofFileName(source.name()));
        if (language == Language.GLSL) {
            boolean ownMain = text.hasGlslMain();
            boolean hasMain = ownMain || closure.texts().stream().anyMatch(SourceText::hasGlslMain);
            boolean included = !ownMain && text.version().isEmpty();
            whole = hasMain && (text.version().isPresent() || (included && ofFile.isPresent()));
            Optional<Stage> stage = ofFile.isEmpty() && whole ? EntryFunctions.stageOfGlsl(text) : ofFile;
            boolean untold = whole && stage.isEmpty() && !choice.compiler().takesEntryPoint();
            return untold ? fromOutput() : EntryPoint.ofGlsl(stage, whole, tables);
        }
        Map<String, Optional<Stage>> found =
                language == Language.WGSL ? EntryFunctions.ofWgsl(text) : functions(ofFile);
        whole |= !found.isEmpty() && language == Language.WGSL;
        boolean stagesKnown = !found.isEmpty() && (ofFile.isPresent() || !found.containsValue(Optional.<Stage>empty()));
        if (!stagesKnown && language != Language.WGSL && !choice.compiler().takesEntryPoint()) {
            return fromOutput();
        }
        if (language == Language.UNKNOWN && choice.bundled()) {
            return List.of();
        }
        boolean unreadable = language == Language.UNKNOWN && found.isEmpty() && ofFile.isPresent();
        return EntryPoint.ofFunctions(ofFile, unreadable ? Map.of(EntryFunctions.MAIN, ofFile) : found, tables);
    }

    /** Its own, or else those of the body that a file of defines includes. */
    private Map<String, Optional<Stage>> functions(Optional<Stage> ofFile) {
        Map<String, Optional<Stage>> found = new LinkedHashMap<>(source.text().hlslEntryPoints());
        boolean own = !found.isEmpty();
        if (!own) {
            closure.texts().forEach(text -> text.hlslEntryPoints().forEach(found::putIfAbsent));
        }
        if (found.isEmpty()
                && tables.stream().noneMatch(table -> table.entryPoint().isPresent())) {
            // Until a shader includes it, a file of such functions is an effect and not a library.
            return new HlslSignatures(closure.texts()).uncalledEntryPoints();
        }
        if (own
                && tables.stream()
                        .allMatch(table ->
                                table.entryPoint().isEmpty() && table.stage().isEmpty())) {
            found.putAll(HlslSignatures.furtherEntryPoints(closure.texts(), found.keySet()));
        }
        whole = own || (!found.isEmpty() && ofFile.isPresent());
        if (ofFile.isEmpty()) {
            if (found.containsValue(Optional.<Stage>empty())
                    && tables.stream().allMatch(table -> table.stage().isEmpty())) {
                HlslSignatures signatures = new HlslSignatures(closure.texts());
                found.replaceAll((name, stage) -> stage.or(() -> signatures.stageOf(name)));
            }
            return found;
        }
        // One body may hold a main for each stage, and mesh and amplification shaders have [numthreads] too.
        boolean meshLike = ofFile.get() == Stage.MESH || ofFile.get() == Stage.TASK;
        if (found.containsKey(EntryFunctions.MAIN) && (!own || meshLike)) {
            return Map.of(EntryFunctions.MAIN, ofFile);
        }
        if (!own && found.containsValue(ofFile)) {
            found.values().removeIf(stage -> !stage.equals(ofFile));
        }
        return found;
    }

    /** A command that is told no entry point says by its output what the file holds. */
    private List<EntryPoint> fromOutput() {
        EntryPoint any = new EntryPoint(EntryFunctions.MAIN, Stage.CS);
        SourceCode code = code(any, any.variants(tables).iterator().next());
        List<EntryPoint> entries =
                EntryPoint.ofModule(code.share().share().load(false).entryPoints());
        whole = true;
        return entries;
    }

    private SourceCode code(EntryPoint entry, Variant variant) {
        SourceOptions own = options.then(variant.table().options());
        SourceProgram program = programs.computeIfAbsent(
                programKey(own),
                key -> SourceProgram.of(language, own, includes.closure(source, own, !choice.bundled())));
        Map<String, String> macros = new TreeMap<>(own.defines());
        macros.putAll(variant.permutation().macros());
        String compiled = choice.compiler().takesEntryPoint() ? entry.stage().label() + " " + entry.name() : "";
        return compiles.computeIfAbsent(
                List.of(program.fingerprint(), macros, compiled),
                key -> new SourceCode(
                        choice.compiler(), new SourceCompile(program, entry.stage(), entry.name(), macros)));
    }

    private static List<Object> programKey(SourceOptions options) {
        return List.of(options.includeFolders(), options.forcedIncludes(), options.target());
    }
}
