package shaderstat.ir.spirv;

import static org.lwjgl.util.spvc.Spv.*;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The source text that a compiler asked for debug information has left in a module. */
public final class EmbeddedSources {
    /** For SPIR-V 1.0, glslang lists its options in comments above the text, and then starts the count of lines anew. */
    private static final Pattern PREAMBLE = Pattern.compile("\\A(?:// OpModuleProcessed .*+\n)++#line 1\n");

    private EmbeddedSources() {}

    /** By the names that line information gives the files. */
    public static Map<String, String> of(SpirvModule module) {
        ModuleIndex index = ModuleIndex.scan(module);
        Map<String, StringBuilder> texts = new LinkedHashMap<>();
        StringBuilder last = new StringBuilder();
        int[] words = module.words();
        for (int at = SpirvModule.HEADER_WORDS;
                at < words.length && (words[at] & 0xffff) != SpvOpFunction;
                at = module.next(at)) {
            Instruction in = index.at(at);
            int debug = in.opcode() == SpvOpExtInst
                            && index.definition(in.operand(2), SpvOpExtInstImport)
                                    .string(1)
                                    .startsWith(DebugInfo.SET)
                    ? in.operand(3)
                    : 0;
            if (in.opcode() == SpvOpSource && in.count() > 3) {
                last = new StringBuilder(in.string(3));
                texts.put(string(index, in.operand(2)), last);
            } else if (debug == DebugInfo.SOURCE && in.count() > DebugInfo.FIRST + 1) {
                last = new StringBuilder(string(index, in.operand(DebugInfo.FIRST + 1)));
                texts.put(string(index, in.operand(DebugInfo.FIRST)), last);
            } else if (in.opcode() == SpvOpSourceContinued) {
                last.append(in.string(0));
            } else if (debug == DebugInfo.SOURCE_CONTINUED) {
                last.append(string(index, in.operand(DebugInfo.FIRST)));
            }
        }
        Map<String, String> sources = new LinkedHashMap<>();
        texts.forEach((name, text) -> sources.put(name, PREAMBLE.matcher(text).replaceFirst("")));
        return sources;
    }

    private static String string(ModuleIndex index, int id) {
        return index.definition(id, SpvOpString).string(1);
    }
}
