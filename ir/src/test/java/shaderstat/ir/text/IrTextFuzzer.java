package shaderstat.ir.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.verify.InvalidIrException;
import shaderstat.ir.verify.Verifier;

/** For {@code .ci/fuzz}. Whatever the parser and the verifier accept must print, and read back the same. */
public final class IrTextFuzzer {
    private IrTextFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Shader shader;
        try {
            shader = IrParser.parse(new String(input, UTF_8));
            Verifier.verify(shader);
        } catch (ShaderException | InvalidIrException refusal) {
            return;
        }
        String text = IrPrinter.print(shader);
        if (!IrPrinter.print(IrParser.parse(text)).equals(text)) {
            throw new AssertionError("this does not read back:\n" + text);
        }
    }
}
