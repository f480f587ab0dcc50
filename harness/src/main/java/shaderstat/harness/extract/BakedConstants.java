package shaderstat.harness.extract;

import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstant;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstantFalse;
import static org.lwjgl.util.spvc.Spv.SpvOpSpecConstantTrue;

import java.util.HashMap;
import java.util.Map;
import shaderstat.corpus.job.StageInput;
import shaderstat.ir.spirv.ModuleIndex;
import shaderstat.ir.spirv.SpirvModule;

/** Makes a stage's specialization the defaults of its module, so that the file needs no manifest. */
final class BakedConstants {
    private BakedConstants() {}

    static byte[] module(StageInput input) {
        SpirvModule module = input.module();
        Map<Integer, Long> byResult = new HashMap<>();
        ModuleIndex.scan(module).specConstants().forEach(constant -> {
            Long bits = input.specialization().get(constant.constantId());
            if (bits != null) {
                byResult.put(constant.id(), bits);
            }
        });
        int[] words = module.words().clone();
        for (int at = SpirvModule.HEADER_WORDS; at < words.length; at = module.next(at)) {
            int opcode = words[at] & 0xffff;
            boolean isFlag = opcode == SpvOpSpecConstantTrue || opcode == SpvOpSpecConstantFalse;
            Long bits = isFlag || opcode == SpvOpSpecConstant ? byResult.get(words[at + 2]) : null;
            if (bits != null && isFlag) {
                words[at] += (bits != 0 ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse) - opcode;
            }
            for (int word = at + 3; bits != null && word < module.next(at); word++) {
                words[word] = (int) (bits >>> (Integer.SIZE * (word - at - 3)));
            }
        }
        return SpirvModule.toBytes(words);
    }
}
