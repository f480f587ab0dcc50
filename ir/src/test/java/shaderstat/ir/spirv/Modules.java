package shaderstat.ir.spirv;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.nio.ByteOrder;
import java.util.Map;
import shaderstat.ir.Shader;
import shaderstat.ir.ShaderException;
import shaderstat.ir.Stage;
import shaderstat.ir.edit.Promotion;
import shaderstat.ir.text.IrParser;
import shaderstat.ir.text.IrPrinter;
import shaderstat.ir.verify.Verifier;

/** Small modules for the reader's tests, and what it makes of them. */
final class Modules {
    /** A compute shader with an input %x, and a shared word %out to write to. */
    private static final String PREAMBLE = """
            EntryPoint 5 %main 'main' %in
            Decorate %in 11 29; Decorate %spec 1 7
            TypeVoid %void; TypeBool %bool; TypeInt %u 32 0; TypeFunction %fn %void
            TypePointer %inU 1 %u; TypePointer %sharedU 4 %u
            Variable %inU %in 1; Variable %sharedU %out 4
            Constant %u %1 1; Constant %u %2 2; Constant %u %3 3; SpecConstant %u %spec 5
            """;

    private static final String LOAD_X = "%x = load input(builtin=29) 0, 0 readonly\n";

    private Modules() {}

    static String module(String declarations, String body) {
        return PREAMBLE + declarations + "\nFunction %void %main 0 %fn; Label %entry; Load %u %x %in\n" + body
                + "\nFunctionEnd";
    }

    static String read(byte[] module, Map<Integer, Long> specialization) {
        Shader shader = SpirvReader.read(SpirvModule.of(module), "main", Stage.CS, specialization, 0);
        Verifier.verify(shader);
        Promotion.run(shader);
        Verifier.verify(shader);
        return IrPrinter.print(shader);
    }

    static String read(String text) {
        return read(Assembler.assemble(text, ByteOrder.LITTLE_ENDIAN), Map.of());
    }

    static String ir(String body) {
        return IrPrinter.print(IrParser.parse("shader cs shared=4\n" + LOAD_X + body));
    }

    static ShaderException refusal(String text) {
        return catchThrowableOfType(ShaderException.class, () -> read(text));
    }
}
