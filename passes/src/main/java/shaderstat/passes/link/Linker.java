package shaderstat.passes.link;

import static org.lwjgl.util.spvc.Spv.SpvBuiltInPointSize;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shaderstat.ir.Instr;
import shaderstat.ir.Op;
import shaderstat.ir.PipelineState;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.Stage;

/** Drops the outputs of a stage that have no effect, and puts constants in the place of inputs that are known. */
public final class Linker {
    private static final int COMPONENTS = 4;

    private final PipelineState state;
    private final @Nullable StageInterface previous;
    private final @Nullable StageInterface next;
    private final boolean keepsOutputs;

    /** With {@code keepsOutputs} something else than the next stage may read them, as transform feedback does. */
    public Linker(
            PipelineState state,
            @Nullable StageInterface previous,
            @Nullable StageInterface next,
            boolean keepsOutputs) {
        this.state = state;
        this.previous = previous;
        this.next = next;
        this.keepsOutputs = keepsOutputs;
    }

    /** Takes a shader as it has been read. The passes remove what is left without a use. */
    public void link(Shader shader) {
        shader.setPipeline(state);
        for (Instr access : StageInterface.accesses(shader)) {
            int word = StageInterface.word(access);
            if (word < 0) {
                continue;
            }
            if (access.op() != Op.STORE) {
                Instr known =
                        access.resource().builtIn() == Resource.NONE ? knownInput(shader, word, access.bits()) : null;
                if (known != null) {
                    access.replaceWith(known);
                }
            } else if (!keepsOutputs && !hasEffect(shader.info().stage(), access, word)) {
                access.remove();
            }
        }
    }

    private @Nullable Instr knownInput(Shader shader, int word, int bits) {
        if (bits != Integer.SIZE) {
            return null;
        }
        Long constant = previous == null ? null : previous.constantAt(word);
        if (constant != null) {
            return shader.constant(bits, constant);
        }
        Map<Integer, PipelineState.Attribute> attributes = state.attributes();
        PipelineState.Attribute attribute = attributes == null ? null : attributes.get(word / COMPONENTS);
        if (attribute == null || word % COMPONENTS < attribute.components()) {
            return null;
        }
        int value = word % COMPONENTS == COMPONENTS - 1 ? 1 : 0;
        return attribute.isInteger() ? shader.constant(bits, value) : shader.floatConstant(bits, value);
    }

    private boolean hasEffect(Stage stage, Instr store, int word) {
        Resource output = store.resource();
        if (output.builtIn() != Resource.NONE) {
            return output.builtIn() != SpvBuiltInPointSize
                    || stage != Stage.VS
                    || !state.drawsTriangles()
                    || !state.isComplete();
        }
        if (stage == Stage.FS) {
            return output.has(Resource.SECOND_SOURCE)
                    || word >= Integer.SIZE
                    || (state.colourComponents() >>> word & 1) != 0;
        }
        // The invocations of a tessellation control shader read one another's outputs.
        return stage == Stage.TCS || (next == null ? !state.isComplete() : next.reads(word));
    }
}
