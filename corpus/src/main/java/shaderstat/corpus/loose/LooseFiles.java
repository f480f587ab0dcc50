package shaderstat.corpus.loose;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shaderstat.corpus.compiler.Compilers;
import shaderstat.corpus.compiler.WrittenCommand;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.BrokenStage;
import shaderstat.corpus.job.InputFile;
import shaderstat.corpus.job.Job;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.loose.EntryPoint.Variant;
import shaderstat.corpus.manifest.Manifests;
import shaderstat.corpus.manifest.Permutation;
import shaderstat.corpus.manifest.ShaderTable;
import shaderstat.corpus.source.FileKind;
import shaderstat.corpus.source.Includes;
import shaderstat.corpus.source.Includes.SourceFile;
import shaderstat.corpus.source.SourceText;
import shaderstat.corpus.source.StageNames;
import shaderstat.corpus.tree.FileTree;
import shaderstat.corpus.tree.ReadBuffer;
import shaderstat.corpus.tree.TooLargeException;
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
    private final Compilers compilers;
    private final Manifests manifests;
    private final Includes includes;
    private final ProgramFiles programs;
    private final Set<String> partial = ConcurrentHashMap.newKeySet();
    private final Set<String> otherLanguages = ConcurrentHashMap.newKeySet();
    private final Set<String> compilersUsed = ConcurrentHashMap.newKeySet();
    private final Map<String, WrittenCommand> commands = new ConcurrentHashMap<>();
    private final Map<String, String> apps = new ConcurrentHashMap<>();

    /** @param prefix the folder that the tree stands for in the corpus, if it is a zip archive within it */
    public LooseFiles(Compilers compilers, String prefix, boolean whole) {
        this.tree = compilers.repository().tree();
        this.prefix = prefix;
        this.compilers = compilers;
        this.manifests = new Manifests(compilers.repository(), whole);
        this.includes = new Includes(compilers.repository());
        this.programs = new ProgramFiles(tree, this::scanSource);
    }

    /** Whether the project's file or a manifest makes a source of a file, whatever its extension. */
    public boolean isNamedSource(String name) {
        if (compilers.claims(name)) {
            return true;
        }
        for (ShaderTable table : manifests.tables(name)) {
            if (table.options().language().isPresent() && table.files().namesExtension(name)) {
                return true;
            }
        }
        return false;
    }

    /** Empty for a source that shows no sign of being a whole shader. */
    public List<Job> scan(String name, FileKind kind, ReadBuffer buffer) {
        List<InputFile> read = new ArrayList<>(1);
        BrokenStage fault;
        try {
            return kind == FileKind.SPIRV ? spirv(name, buffer, read) : source(name, kind, read);
        } catch (ShaderException e) {
            fault = BrokenStage.of(guessLabel(name), e);
        } catch (IOException e) {
            fault = BrokenStage.of(guessLabel(name), e);
        } catch (UncheckedIOException e) {
            fault = new BrokenStage(guessLabel(name), ShaderException.Kind.INVALID, String.valueOf(e.getMessage()));
        }
        if (kind == FileKind.MAYBE_SOURCE && read.isEmpty() && !isNamedSource(name)) {
            otherLanguages.add(name);
            return List.of();
        }
        if (FileKind.mayBeModel(name) && read.isEmpty() && isBinary(name, buffer)) {
            otherLanguages.add(name);
            return List.of();
        }
        return List.of(job(name, "", List.of(new BrokenFile(fault, read))));
    }

    /** Text in UTF-16 has zeros too, but no two together. */
    private boolean isBinary(String name, ReadBuffer buffer) {
        try {
            tree.read(name, SourceText.MAX_BYTES, buffer);
            return new String(buffer.bytes(), 0, buffer.length(), StandardCharsets.ISO_8859_1).contains("\0\0");
        } catch (IOException e) {
            return e instanceof TooLargeException;
        }
    }

    private List<Job> scanSource(String name) {
        FileKind kind = FileKind.of(name);
        boolean isSource = kind == FileKind.GLSL || kind == FileKind.MAYBE_SOURCE || isNamedSource(name);
        return isSource ? scan(name, kind, new ReadBuffer()) : List.of();
    }

    /** Whether a file is only a part of other shaders, whatever its name says. Known once all files are scanned. */
    public boolean isHeader(String name) {
        return partial.contains(name) && includes.isIncluded(name);
    }

    /** Whether a scanned file turned out to be no shader source at all. */
    public boolean isOtherLanguage(String name) {
        return otherLanguages.contains(name);
    }

    /** What runs record of each source compiler that has a file. */
    public Set<String> compilersUsed() {
        return compilersUsed;
    }

    /** By the name of each source. */
    public Map<String, WrittenCommand> commands() {
        return commands;
    }

    private static String guessLabel(String name) {
        return StageNames.ofFileName(name).map(Stage::label).orElse(JobStage.UNKNOWN);
    }

    private List<Job> spirv(String name, ReadBuffer buffer, List<InputFile> read) throws IOException {
        tree.read(name, SpirvModule.MAX_BYTES, buffer);
        LooseCode code = new SpirvFile(tree, name, buffer.length(), Fingerprint.of(buffer.bytes(), buffer.length()));
        read.addAll(code.files());
        List<EntryPoint> entries = EntryPoint.ofModule(SpirvFile.entryPoints(buffer));
        List<ShaderTable> tables = manifests.tables(name);
        EntryPoint.checkNamed(entries, tables);
        List<Job> jobs = new ArrayList<>(1);
        for (EntryPoint entry : entries) {
            String tag = entries.size() > 1 ? "#" + entry.name() : "";
            for (Variant variant : entry.variants(tables)) {
                Permutation permutation = variant.permutation();
                if (!permutation.defines().isEmpty()) {
                    throw new InputException(
                            tree.locate(name) + ": a manifest gives it defines, but it is compiled already");
                }
                JobStage stage = new LooseStage(entry.stage(), entry.name(), code, permutation, manifests.files(name));
                jobs.add(job(name, tag + permutation.suffix(), List.of(stage)));
            }
        }
        return jobs;
    }

    private List<Job> source(String name, FileKind kind, List<InputFile> read) throws IOException {
        boolean named = isNamedSource(name);
        if (kind == FileKind.HEADER || (kind == FileKind.FOREIGN_SOURCE && !named)) {
            partial.add(name);
            return List.of();
        }
        SourceFile source = includes.read(name, InputFile.Role.SOURCE);
        Compilers.Choice choice = compilers.choose(name);
        commands.put(prefix + name, choice.written());
        SourceShaders shaders = new SourceShaders(source, choice, manifests, includes);
        try {
            List<Job> jobs = new ArrayList<>();
            shaders.read().forEach(shader -> jobs.add(job(name, shader.getKey(), shader.getValue())));
            if (!jobs.isEmpty()) {
                compilersUsed.add(choice.compiler().description());
            } else if (!named && !shaders.isShaderSource()) {
                otherLanguages.add(name);
            }
            return jobs;
        } finally {
            read.addAll(shaders.files());
            if (!shaders.isWhole()) {
                partial.add(name);
            }
        }
    }

    private Job job(String name, String suffix, List<JobStage> stages) {
        String path = prefix + name;
        int slash = path.indexOf('/');
        String app = slash < 0 ? TOP_APP : path.substring(0, slash);
        // One copy of an app's name serves all of its jobs.
        String shared = apps.putIfAbsent(app, app);
        return new Job(
                shared == null ? app : shared,
                path.substring(slash + 1) + suffix,
                stages,
                null,
                () -> programs.partnersOf(name, stages.get(0)));
    }
}
