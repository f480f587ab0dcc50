package shaderstat.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The target of jumps: a loop's exit or its continue construct. It lists the blocks that jump to it, and keeps the
 * operands of the phis where it lands in step with that list.
 */
public final class Label {
    private final @Nullable Loop loop;
    private final List<Block> jumps = new ArrayList<>(2);

    Label(Loop loop) {
        this.loop = loop;
    }

    /** The end of a function or a switch. Jumps to it are lowered before the reader hands out the shader. */
    public Label() {
        this.loop = null;
    }

    public Loop loop() {
        return Objects.requireNonNull(loop);
    }

    public boolean isBreak() {
        return loop != null && loop.breaks() == this;
    }

    /** False for the end of a function or a switch, which a jump may reach from any depth. */
    public boolean belongsToAnotherLoopThan(@Nullable Loop other) {
        return loop != null && loop != other;
    }

    public int jumpCount() {
        return jumps.size();
    }

    /** The block at whose end the jump stands. */
    public Block jump(int edge) {
        return jumps.get(edge);
    }

    /** The edge of a block that jumps here. */
    public int edgeOf(Block block) {
        return jumps.lastIndexOf(block);
    }

    void add(Block block, Shader shader) {
        for (Instr phi = firstAtLanding(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.insertArg(jumps.size(), shader.undef(phi.bits()));
        }
        jumps.add(block);
    }

    void remove(Block block) {
        int edge = edgeOf(block);
        for (Instr phi = firstAtLanding(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
            phi.removeArg(edge);
        }
        jumps.remove(edge);
    }

    void move(Block from, Block to) {
        jumps.set(edgeOf(from), to);
    }

    private @Nullable Instr firstAtLanding() {
        if (loop == null) {
            return null;
        }
        if (isBreak()) {
            return loop.next == null ? null : loop.after().first();
        }
        return loop.addContinueConstruct().first().first();
    }
}
