package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import shaderstat.ir.Block;
import shaderstat.ir.Builder;
import shaderstat.ir.If;
import shaderstat.ir.Instr;
import shaderstat.ir.Loop;
import shaderstat.ir.Op;
import shaderstat.ir.Origin;
import shaderstat.ir.Resource;
import shaderstat.ir.Shader;
import shaderstat.ir.Variable;

/** Clears the workgroup's memory at a shader's start, as drivers do: the invocations share the words, then wait. */
final class SharedZeroing {
    private static final int WORD_BYTES = 4;

    private SharedZeroing() {}

    static void prepend(Shader shader, long invocations, int bytes) {
        Block entry = shader.body().first();
        Builder b = new Builder(shader).from(new Origin(SpvOpVariable, null, 0)).at(entry, entry.first());
        Instr zero = b.int32(0);
        Instr lane = b.emit(Op.LOAD, 32, zero, zero)
                .setDetail(Resource.systemValue(SpvBuiltInLocalInvocationIndex))
                .setFlags(Instr.READ_ONLY);
        Variable next = shader.newVariable((byte) 32);
        b.storeVariable(next, 0, b.alu(Op.IMUL, lane, b.int32(WORD_BYTES)));
        Loop loop = b.addLoop(Loop.Hint.NONE);
        b.afterPhis(loop.after()).emit(Op.BARRIER, 0);

        Instr offset = b.atEnd(loop.header()).loadVariable(next, 0);
        If done = b.addIf(b.alu(Op.UGE, offset, b.int32(bytes)), If.Hint.NONE);
        b.emit(Op.STORE, 0, zero, offset, zero).setDetail(Resource.SHARED);
        b.storeVariable(next, 0, b.alu(Op.IADD, offset, b.int32(invocations * WORD_BYTES)));
        b.atEnd(done.thenRegion().last()).jump(loop.breaks());
    }
}
