package shaderstat.ir.text;

import java.math.BigDecimal;
import java.math.MathContext;
import shaderstat.ir.Bits;
import shaderstat.ir.Instr;
import shaderstat.ir.Shader;
import shaderstat.ir.Signature;

/** Constants as text: {@code true}, {@code -1}, {@code 0xff00ff00}, {@code 0.5}, {@code undef}, and {@code 7:64} for a size other than 32. */
final class ConstantText {
    private static final long LARGEST_DECIMAL = 1 << 20;

    private ConstantText() {}

    /** The operand, which is floating, as its user reads it. */
    static String print(Instr user, int index) {
        Signature signature = user.op().signature();
        boolean isFloat = index < signature.arity() && signature.operand(index).kind() == Signature.Kind.FLOAT;
        Instr value = user.arg(index);
        return print(value, isFloat || (!user.op().isAlu() && looksLikeFloat(value)));
    }

    static String print(Instr value, boolean asFloat) {
        int bits = value.bits();
        String size = bits == Words.DEFAULT_BITS ? "" : ":" + bits;
        if (!value.isConstant()) {
            return "undef" + size;
        }
        if (bits == 1) {
            return Boolean.toString(value.imm() != 0);
        }
        if (asFloat && bits >= 16 && Double.isFinite(Bits.toFloat(value.imm(), bits))) {
            return decimal(value.imm(), bits) + size;
        }
        long signed = Bits.signExtend(value.imm(), bits);
        boolean small = signed >= -LARGEST_DECIMAL && signed <= LARGEST_DECIMAL;
        return (small ? Long.toString(signed) : "0x" + Long.toHexString(value.imm())) + size;
    }

    /** Phis and stores do not say what their bits mean, but few integers have the exponent of an everyday float. */
    private static boolean looksLikeFloat(Instr value) {
        return value.bits() >= 32 && Math.abs(Math.getExponent(Bits.toFloat(value.imm(), value.bits()))) < 24;
    }

    /** The shortest digits that read back the same. {@link Double#toString} gives other digits on other JDKs. */
    private static String decimal(long raw, int bits) {
        double value = Bits.toFloat(raw, bits);
        if (value == 0) {
            return raw == 0 ? "0.0" : "-0.0";
        }
        BigDecimal exact = new BigDecimal(value);
        for (int digits = 1; ; digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits));
            String text = Math.abs(rounded.scale()) < 10 ? rounded.toPlainString() : rounded.toString();
            if (Bits.ofFloat(Double.parseDouble(text), bits) == raw) {
                return isFloat(text) ? text : text + ".0";
            }
        }
    }

    private static boolean isFloat(String number) {
        return !number.startsWith("0x") && (number.contains(".") || number.contains("E") || number.contains("e"));
    }

    static Instr parse(Shader shader, String word, Line line) {
        if (word.equals("true") || word.equals("false")) {
            return shader.bool(word.equals("true"));
        }
        int colon = word.indexOf(':');
        int bits = colon < 0 ? Words.DEFAULT_BITS : line.bitSize(word.substring(colon + 1));
        String number = colon < 0 ? word : word.substring(0, colon);
        if (number.equals("undef")) {
            return shader.undef(bits);
        }
        if (!isFloat(number) || bits < 16) {
            return shader.constant(bits, line.number(number));
        }
        try {
            return shader.floatConstant(bits, Double.parseDouble(number));
        } catch (NumberFormatException e) {
            throw line.error("expected a number, not '" + word + "'");
        }
    }
}
