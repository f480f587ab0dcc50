package shaderstat.passes.measure.machine;

import org.jspecify.annotations.Nullable;

/**
 * A way from one block to another. Around a divergent if, lanes and the wave take different ways: a lane runs one side,
 * but the wave runs both in turn. So VGPRs flow along some edges, and SGPRs along others.
 *
 * @param inputs for each phi of the block that it leads to, its operand, or null if that is undefined
 */
@SuppressWarnings("ArrayRecordComponent") // Edges are never compared.
public record MachineEdge(
        MachineBlock from,
        MachineBlock to,
        Flow flow,
        @Nullable MachineValue[] inputs) {
    /** Who takes an edge. */
    public enum Flow {
        LANES,
        WAVE,
        BOTH
    }

    public static void connect(MachineBlock from, MachineBlock to, Flow flow, @Nullable MachineValue[] inputs) {
        MachineEdge edge = new MachineEdge(from, to, flow, inputs);
        from.out().add(edge);
        to.in().add(edge);
    }

    public boolean carries(MachineValue value) {
        return flow == Flow.BOTH || (flow == Flow.LANES) == value.isVector();
    }

    public boolean leadsBack() {
        return to.index() <= from.index();
    }
}
