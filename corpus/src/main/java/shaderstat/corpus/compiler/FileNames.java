package shaderstat.corpus.compiler;

import static org.lwjgl.util.spvc.Spv.SpvOpFunction;
import static org.lwjgl.util.spvc.Spv.SpvOpString;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import shaderstat.ir.spirv.SpirvModule;

/** Gives the files in a module's line information the names that the corpus has for them. */
final class FileNames {
    /** A longer string is a source's text. */
    private static final int MAX_PATH_WORDS = 1024;

    private FileNames() {}

    static SpirvModule rewrite(SpirvModule module, Function<String, Optional<String>> nameOf) {
        int[] words = module.words();
        IntStream.Builder out = IntStream.builder();
        int copied = 0;
        for (int at = SpirvModule.HEADER_WORDS;
                at < words.length && (words[at] & 0xffff) != SpvOpFunction;
                at = module.next(at)) {
            int end = module.next(at);
            Optional<String> name = (words[at] & 0xffff) == SpvOpString && end - at > 2 && end - at < MAX_PATH_WORDS
                    ? nameOf.apply(module.string(at + 2, end))
                    : Optional.empty();
            if (name.isPresent()) {
                int[] literal = SpirvModule.literal(name.get());
                Arrays.stream(words, copied, at).forEach(out);
                out.add((2 + literal.length) << 16 | SpvOpString).add(words[at + 1]);
                Arrays.stream(literal).forEach(out);
                copied = end;
            }
        }
        Arrays.stream(words, copied, words.length).forEach(out);
        return SpirvModule.of(out.build().toArray());
    }
}
