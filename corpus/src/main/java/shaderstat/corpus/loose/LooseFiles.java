package shaderstat.corpus.loose;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.manifest.Manifest.Rule;
import shaderstat.corpus.manifest.Manifests;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.corpus.shaderc.SourceCompiler;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.Includes;
import shaderstat.corpus.source.Includes.SourceFile;
import shaderstat.corpus.source.ShaderTest;
import shaderstat.corpus.source.SourceProgram;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.StageNames;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.ReadBuffer;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.stats.InputException;

/** Makes jobs of one tree's SPIR-V and source files: one for each entry point and permutation. Thread-safe. */
public final class LooseFiles {
    /** The app of the files at the top of a corpus. No folder can have this name, and it is the same under any root. */
    private static final String TOP_APP = ".";

    private final FileTree tree;
    private final String prefix;
    private final Manifests manifests;
    private final Includes includes;
    private final Set<String> partial = ConcurrentHashMap.newKeySet();
    private final Map<String, String> apps = new ConcurrentHashMap<>();

    /** @param prefix the folder that the tree stands for in the corpus, if it is a zip archive within it */
    public LooseFiles(FileTree tree, String prefix, boolean whole) {
        this.tree = tree;
        this.prefix = prefix;
        this.manifests = new Manifests(tree, whole);
        this.includes = new Includes(tree);
    }

    /** Empty for a source that shows no sign of being a whole shader. */
    public List<Job> scan(String name, FileKind kind, ReadBuffer buffer) {
        try {
            return kind == FileKind.SPIRV ? spirv(name, buffer) : source(name, kind);
        } catch (ShaderException e) {
            return List.of(job(name, "", BrokenStage.of(guessLabel(name), e)));
        } catch (IOException e) {
            return List.of(job(name, "", BrokenStage.of(guessLabel(name), e)));
        }
    }

    /** Whether a file is only a part of other shaders, whatever its name says. Known once all files are scanned. */
    public boolean isHeader(String name) {
        return partial.contains(name) && includes.isIncluded(name);
    }

    private static String guessLabel(String name) {
        return StageNames.ofFileName(name).map(Stage::label).orElse(JobStage.UNKNOWN);
    }

    private List<Job> spirv(String name, ReadBuffer buffer) throws IOException {
        tree.read(name, SpirvModule.MAX_BYTES, buffer);
        LooseCode code = new SpirvFile(tree, name, buffer.length(), Fingerprint.of(buffer.bytes(), buffer.length()));
        List<EntryPoint> entries = new ArrayList<>(1);
        Set<String> seen = new HashSet<>();
        for (SpirvModule.EntryPoint entry : SpirvFile.entryPoints(buffer)) {
            if (!seen.add(entry.stage().label() + " " + entry.name())) {
                throw ShaderException.invalid("two entry points of one stage are called " + entry.name());
            }
            entries.add(new EntryPoint(entry.name(), entry.stage()));
        }
        List<Rule> rules = manifests.rules(name);
        EntryPoint.checkNamed(entries, rules);
        List<Job> jobs = new ArrayList<>(1);
        for (EntryPoint entry : entries) {
            String tag = entries.size() > 1 ? "#" + entry.name() : "";
            for (Permutation permutation : entry.permutations(rules)) {
                if (!permutation.defines().isEmpty()) {
                    throw new InputException(
                            tree.locate(name) + ": a manifest gives it defines, but it is compiled already");
                }
                jobs.add(job(
                        name,
                        tag + permutation.suffix(),
                        new LooseStage(entry.stage(), entry.name(), code, permutation)));
            }
        }
        return jobs;
    }

    private List<Job> source(String name, FileKind kind) throws IOException {
        byte[] bytes = tree.read(name, SourceCompiler.MAX_SOURCE_BYTES);
        String content = SourceText.decode(name, bytes);
        SourceText text = new SourceText(content);
        List<Rule> rules = manifests.rules(name);
        List<EntryPoint> entries = kind == FileKind.SHADER_TEST
                ? new ShaderTest(content)
                        .stages().stream()
                                .map(stage -> new EntryPoint(EntryPoint.MAIN, stage))
                                .toList()
                : entryPoints(name, kind, text, rules);
        EntryPoint.checkNamed(entries, rules);
        SourceProgram program =
                new SourceProgram(tree, SourceFile.of(name, bytes, text), manifests.includeFolders(name), includes);
        List<Job> jobs = new ArrayList<>();
        for (EntryPoint entry : entries) {
            String tag = entries.size() > 1 && kind == FileKind.HLSL ? "#" + entry.name() : "";
            Map<Map<String, String>, SourceCode> compiles = new HashMap<>();
            for (Permutation permutation : entry.permutations(rules)) {
                SourceCode code = compiles.computeIfAbsent(
                        permutation.macros(), macros -> new SourceCode(program, entry.stage(), entry.name(), macros));
                jobs.add(job(
                        name,
                        tag + permutation.suffix(),
                        new LooseStage(entry.stage(), entry.name(), code.share(), permutation)));
            }
        }
        return jobs;
    }

    private List<EntryPoint> entryPoints(String name, FileKind kind, SourceText text, List<Rule> rules) {
        Optional<Stage> ofFile = text.stagePragma().or(() -> StageNames.ofFileName(name));
        Map<String, Optional<Stage>> found = kind == FileKind.HLSL ? text.hlslEntryPoints() : Map.of();
        boolean whole =
                kind == FileKind.HLSL ? !found.isEmpty() : text.version().isPresent();
        if (!whole) {
            partial.add(name);
        }
        return kind == FileKind.HLSL
                ? EntryPoint.ofHlsl(ofFile, found, rules)
                : EntryPoint.ofGlsl(ofFile, whole, rules);
    }

    private Job job(String name, String suffix, JobStage stage) {
        String path = prefix + name;
        int slash = path.indexOf('/');
        String app = slash < 0 ? TOP_APP : path.substring(0, slash);
        // One copy of an app's name serves all of its jobs.
        String shared = apps.putIfAbsent(app, app);
        return new Job(shared == null ? app : shared, path.substring(slash + 1) + suffix, List.of(stage), null);
    }
}
