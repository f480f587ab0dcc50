package shaderstat.harness.builtin;

import static org.lwjgl.util.spvc.Spv.SpvCapabilityTransformFeedback;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import shaderstat.corpus.hash.Fingerprint;
import shaderstat.corpus.job.JobStage;
import shaderstat.corpus.job.StageInput;
import shaderstat.corpus.job.StageLinks;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.spirv.ModuleIndex;
import shaderstat.ir.spirv.SpirvModule;
import shaderstat.ir.spirv.SpirvReader;
import shaderstat.passes.link.Linker;
import shaderstat.passes.link.StageInterface;

/** Reads a stage into the IR, linked to its pipeline if it has one. Threads can share one. */
public final class StageReader {
    /** Pipelines that share stages mostly lie close together, so starting afresh now and then costs little. */
    private static final int MAX_KEPT = 20_000;

    private final Map<Fingerprint, StageInterface> interfaces = new ConcurrentHashMap<>();

    /** The stage as IR, before any pass. */
    public Shader read(JobStage stage) {
        StageInput input = stage.load();
        return read(input, input.module(), stage.links());
    }

    /** The same for a stage that has been loaded, with a module that may stand in for its own. */
    public Shader read(StageInput input, SpirvModule module, StageLinks links) {
        Shader shader = SpirvReader.read(
                module, input.entryPoint(), input.stage(), input.specialization(), input.requiredSubgroupSize());
        if (!links.equals(StageLinks.NONE)) {
            // A stage's constant outputs are found without its links, which would lead back here.
            StageInterface previous = links.previous() == null ? null : interfaceOf(links.previous(), StageLinks.NONE);
            StageInterface next = links.next() == null
                    ? null
                    : interfaceOf(links.next(), links.next().links());
            boolean unknownReader = links.next() != null && next == null;
            boolean captured = ModuleIndex.scan(module).hasCapability(SpvCapabilityTransformFeedback);
            new Linker(links.state(), previous, next, unknownReader || captured).link(shader);
        }
        return shader;
    }

    /** Null if the stage cannot be read. Its own row says why. */
    private @Nullable StageInterface interfaceOf(JobStage stage, StageLinks links) {
        Fingerprint key = links.equals(StageLinks.NONE) ? stage.fingerprint() : StageLinks.fingerprint(stage);
        StageInterface known = interfaces.get(key);
        if (known == null) {
            try {
                StageInput input = stage.load();
                known = StageInterface.of(read(input, input.module(), links));
            } catch (ShaderException e) {
                return null;
            }
            if (interfaces.size() >= MAX_KEPT) {
                interfaces.clear();
            }
            interfaces.put(key, known);
        }
        return known;
    }
}
